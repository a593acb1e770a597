package dev.gclab.markcompact;

import dev.gclab.heap.event.Report;
import dev.gclab.heap.region.Region;

/**
 * The collector's side tables, for listeners to read between phases. It is reported first, and its
 * answers hold from the phase that each names until the mark bitmap is reset.
 */
public final class CompactionView implements Report {
  private final MarkingContext marks;
  private final Plan plan;

  CompactionView(MarkingContext marks, Plan plan) {
    this.marks = marks;
    this.plan = plan;
  }

  /** After phase 1: returns whether a live object starts at {@code address}. */
  public boolean isMarked(long address) {
    return marks.isMarked(address);
  }

  /** After phase 1: returns whether the dead-region shortcut skips {@code region}. */
  public boolean isSkipped(Region region) {
    return !marks.mustWalk(region);
  }

  /** After phase 2: returns where the live object at {@code object} will be. */
  public long newAddress(long object) {
    return plan.forwarding().forwardee(object);
  }
}
