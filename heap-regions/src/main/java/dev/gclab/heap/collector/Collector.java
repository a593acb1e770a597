package dev.gclab.heap.collector;

import dev.gclab.heap.event.PauseKind;

/** A collection algorithm with its settings. One instance can serve many heaps. */
public interface Collector {
  /** Returns the kind of pause that this collector runs. A heap has at most one of each. */
  PauseKind kind();

  /** Sets up whatever this collector keeps for one heap, such as its bitmaps. */
  Driver attachTo(HeapSpace space);

  /**
   * Returns whether this full collector records block offsets as it goes. If not, the heap rebuilds
   * them afterwards, which costs a walk over every object.
   */
  default boolean recordsBlockOffsets() {
    return false;
  }

  /** Runs the collections of one heap. */
  @FunctionalInterface
  interface Driver {
    /**
     * Runs one collection. <b>May move objects.</b> If this throws, the heap refuses all further
     * use.
     */
    void collect(PauseContext pause);
  }
}
