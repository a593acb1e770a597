package dev.gclab.heap.event;

import java.util.List;
import java.util.Optional;

/**
 * A finished pause.
 *
 * @param id the number of pauses before it
 * @param kind how much it collected
 * @param cause why it ran
 * @param nanos its net time: all but verification, poisoning and listeners
 * @param grossNanos its time with those
 * @param usedBeforeBytes the bytes below the regions' tops before it
 * @param usedAfterBytes the same after it
 * @param phases its outermost phases, in order
 * @param reports what the collector reported, in order
 */
public record Pause(
    long id,
    PauseKind kind,
    Cause cause,
    long nanos,
    long grossNanos,
    long usedBeforeBytes,
    long usedAfterBytes,
    List<PhaseTime> phases,
    List<Report> reports) {
  /** Copies the lists. */
  public Pause {
    phases = List.copyOf(phases);
    reports = List.copyOf(reports);
  }

  /** Returns the net time in milliseconds. */
  public double millis() {
    return nanos / 1e6;
  }

  /** Returns the first report of the given type. */
  public <R extends Report> Optional<R> report(Class<R> type) {
    return reports.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
