package dev.gclab.markcompact;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.event.Report;
import dev.gclab.heap.region.Region;
import org.jspecify.annotations.Nullable;

/**
 * The collector's side tables, for listeners to read between phases. It is reported first, and its
 * answers hold from the phase that each names until the mark bitmap is reset. Once the collection
 * is over, every method throws {@link IllegalStateException}.
 */
public final class CompactionView implements Report {
  private record Tables(MarkingContext marks, ForwardingTable forwarding) {}

  private @Nullable Tables tables;

  CompactionView(MarkingContext marks, ForwardingTable forwarding) {
    this.tables = new Tables(marks, forwarding);
  }

  /** After phase 1: returns whether the object that starts at {@code object} is live. */
  public boolean isMarked(long object) {
    return tables().marks().isMarked(object);
  }

  /**
   * Returns the mark bit of any word. Phase 1 sets those of each live object's first and last word.
   * After phase 2 a regular object has only the first.
   */
  public boolean isBitSet(long address) {
    return (tables().marks().markBitsAt(address) >>> address & 1) != 0;
  }

  /** After phase 1: returns whether the dead-region shortcut skips {@code region}. */
  public boolean isSkipped(Region region) {
    return !tables().marks().mustWalk(region);
  }

  /** After phase 2: returns where the live object at {@code object} will be. */
  public long newAddress(long object) {
    return tables().forwarding().newAddress(object);
  }

  /** A {@code Pause} keeps its reports, and must not keep the heap with them. */
  void expire() {
    tables = null;
  }

  private Tables tables() {
    checkState(tables != null, "a CompactionView can be read only during its collection");
    return tables;
  }
}
