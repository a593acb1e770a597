package dev.gclab.markcompact.traversal;

import dev.gclab.heap.memory.Memory;

/**
 * Some objects of one region, ascending, which are read ahead together. Java has no prefetch
 * instruction, but the cache misses of a short loop overlap if none waits for another.
 */
final class Batch {
  /** Enough misses to overlap, and few enough lines to stay in the cache until they are used. */
  private static final int ENOUGH = 256;

  static final int CAPACITY = ENOUGH + WaitingObjects.MAX_SPAN_WORDS;

  private static final int LINE_WORDS = 8;

  /** Further on, the processor has seen the pattern and fetches ahead by itself. */
  private static final int MAX_LINES = 30;

  private final Memory memory;
  private final int[] objects = new int[CAPACITY];
  private int size;

  /** Never read: it only keeps the compiler from dropping the loads that feed it. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  Batch(Memory memory) {
    this.memory = memory;
  }

  int size() {
    return size;
  }

  boolean hasEnough() {
    return size >= ENOUGH;
  }

  void add(int object) {
    objects[size++] = object;
  }

  /**
   * Reads each object's cache line, and the next few, where the objects that it leads to may lie.
   *
   * @param reach how many words each is likely to lead to
   * @param downwards whether those are likely to lie below it
   */
  void readAhead(int reach, boolean downwards) {
    // If the reaches cover two thirds of the batch's range, the processor streams it in by itself.
    if ((size - 1L) * reach >= (objects[size - 1] - objects[0]) * 2L / 3) {
      return;
    }
    // One line more than the reach, rounded, since an object seldom starts where a line does.
    int lines = Math.min(MAX_LINES, 1 + (reach + LINE_WORDS / 2) / LINE_WORDS);
    int step = downwards ? -LINE_WORDS : LINE_WORDS;
    int lastWord = (int) memory.size() - 1;
    long sum = 0;
    for (int i = 0; i < size; i++) {
      int address = objects[i] + (downwards ? LINE_WORDS - 1 : 0);
      for (int line = 0; line < lines; line++, address += step) {
        sum += memory.load(Math.max(0, Math.min(lastWord, address)));
      }
    }
    prefetched = sum;
  }

  /**
   * Empties the batch onto a stack, from which it is popped in that direction. Returns its size.
   */
  int moveTo(int[] stack, boolean downwards) {
    int moved = size;
    for (int i = 0; i < moved; i++) {
      stack[downwards ? i : moved - 1 - i] = objects[i];
    }
    size = 0;
    return moved;
  }
}
