package dev.gclab.markcompact.traversal;

import com.google.common.primitives.Ints;

/**
 * Objects on their way from other workers to a {@link RegionQueue}. A list of addresses crosses
 * between two cores in a few cache lines, where their bits would take a line each.
 */
final class Inbox {
  /** A small queue's bitmap fits in the cache, and is not worth a large inbox. */
  private static final int HEAP_WORDS_PER_OBJECT = 4096;

  private static final int MIN_OBJECTS = 16;
  private static final int MAX_OBJECTS = 16384;

  /** Takes {@code objects[from..to)}. */
  interface Receiver {
    void accept(int[] objects, int from, int to);
  }

  private int[] objects;
  private int count;

  /** What is being read, while senders go on filling the other array. */
  private int[] opened;

  /** Creates the inbox of a queue whose regions have this many words. */
  Inbox(long heapWords) {
    this.objects =
        new int
            [Ints.constrainToRange(
                (int) (heapWords / HEAP_WORDS_PER_OBJECT), MIN_OBJECTS, MAX_OBJECTS)];
    this.opened = new int[objects.length];
  }

  /** Returns false, and takes none, if there is no room for all. */
  synchronized boolean offer(int[] source, int from, int to) {
    if (to - from > objects.length - count) {
      return false;
    }
    System.arraycopy(source, from, objects, count, to - from);
    count += to - from;
    return true;
  }

  synchronized boolean isEmpty() {
    return count == 0;
  }

  /** For one thread at a time. */
  void emptyInto(Receiver receiver) {
    int openedCount = open();
    receiver.accept(opened, 0, openedCount);
  }

  private synchronized int open() {
    int[] filled = objects;
    int filledCount = count;
    objects = opened;
    count = 0;
    opened = filled;
    return filledCount;
  }
}
