package dev.gclab.heap.event;

import java.util.List;

/**
 * How long a phase took.
 *
 * @param phase the phase
 * @param nanos its time, its children's included
 * @param children the phases that ran inside it, in order
 */
public record PhaseTime(Phase phase, long nanos, List<PhaseTime> children) {
  /** Copies the list. */
  public PhaseTime {
    children = List.copyOf(children);
  }

  /** Returns the time in milliseconds. */
  public double millis() {
    return nanos / 1e6;
  }
}
