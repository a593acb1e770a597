package dev.gclab.markcompact;

import dev.gclab.heap.memory.Memory;
import dev.gclab.markbits.CellIterator;

/**
 * One worker's walk over marked objects: the cell iterator, with each batch prefetched as in
 * Shenandoah's {@code marked_object_iterate}.
 */
final class LiveObjects {
  /** Objects that start closer together than this are streamed in by the processor itself. */
  private static final long SPARSE_WORDS = 12;

  private final Memory memory;
  private final CellIterator starts;

  /** Never read: it only keeps the compiler from dropping the loads that feed it. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  LiveObjects(Memory memory, CellIterator starts) {
    this.memory = memory;
    this.starts = starts;
  }

  void reset(long from, long to) {
    starts.reset(from, to);
  }

  /** Finds the next objects, and returns how many: 0 at the end. */
  int nextBatch() {
    int count = starts.nextBatch();
    if (count > 0 && get(count - 1) - get(0) > count * SPARSE_WORDS) {
      prefetch(count);
    }
    return count;
  }

  long get(int index) {
    return starts.get(index);
  }

  private void prefetch(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += memory.touch(get(i));
    }
    prefetched = sum;
  }
}
