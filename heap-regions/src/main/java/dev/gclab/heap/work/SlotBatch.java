package dev.gclab.heap.work;

import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.Slot;
import java.util.function.LongPredicate;

/**
 * Takes many slots from a queue, and reads ahead what their visits will need. Java has no prefetch
 * instruction, but the cache misses of a short loop overlap if none waits for another.
 */
final class SlotBatch {
  /** A batch stops taking tasks at this many slots. */
  static final int FULL = 768;

  /** Or at this many tasks: enough misses to overlap, and few enough to stay in the cache. */
  private static final int MAX_TASKS = 128;

  /** Array chunking: a longer run of slots is halved first, so that thieves can take a share. */
  private static final int CHUNK_SLOTS = 128;

  static final int CAPACITY = FULL + CHUNK_SLOTS;

  /** Reading this far into an object also fetches its next cache line, if it may reach into one. */
  private static final int REACH_WORDS = 7;

  private final Memory memory;

  private final LongPredicate needsVisit;
  private final int[] taskEnds = new int[2 * MAX_TASKS];
  private final int[] referents = new int[CAPACITY];

  /** Never read: it only keeps the compiler from dropping the loads that feed it. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  SlotBatch(Memory memory, LongPredicate needsVisit) {
    this.memory = memory;

    this.needsVisit = needsVisit;
  }

  /**
   * Takes about {@code wanted} slots, puts those that need a visit in {@code slots}, and counts
   * them.
   */
  int fill(int[] slots, TaskQueue queue, int wanted) {
    int count = take(slots, queue, wanted);

    count = keepNeeded(slots, keepReferences(slots, count));
    readAhead(referents, count, REACH_WORDS);
    return count;
  }

  /** Takes tasks, lists their slots, and reads the first and the last slot of each ahead. */
  private int take(int[] slots, TaskQueue queue, int wanted) {
    int count = 0;
    int ends = 0;
    while (count < wanted && ends < taskEnds.length && queue.size() > 0) {
      long task = queue.pop();
      int from = TaskQueue.start(task);
      int length = TaskQueue.length(task);
      for (; length > CHUNK_SLOTS; length /= 2) {
        queue.push(from + length / 2, from + length);
      }
      // Four are written whatever the length, since the end of a short loop is hard to predict.
      slots[count + 3] = from + 3;
      slots[count + 2] = from + 2;
      slots[count + 1] = from + 1;
      slots[count] = from;
      for (int i = 4; i < length; i++) {
        slots[count + i] = from + i;
      }
      count += length;
      taskEnds[ends++] = from;
      taskEnds[ends++] = from + length - 1;
    }
    readAhead(taskEnds, ends, 0);
    return count;
  }

  /** Reads each address, and the word {@code reach} further on. */
  private void readAhead(int[] addresses, int count, int reach) {
    int lastWord = (int) memory.size() - 1;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += memory.load(addresses[i]);
      if (reach > 0) {
        sum += memory.load(Math.min(addresses[i] + reach, lastWord));
      }
    }
    prefetched = sum;
  }

  /** Every slot is written down, but only a reference moves the count on. That needs no branch. */
  private int keepReferences(int[] slots, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long contents = memory.load(slots[i]);
      slots[kept] = slots[i];
      referents[kept] = (int) Slot.address(contents);
      kept += Slot.isReference(contents) ? 1 : 0;
    }
    return kept;
  }

  private int keepNeeded(int[] slots, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int referent = referents[i];
      slots[kept] = slots[i];
      referents[kept] = referent;
      kept += needsVisit.test(referent) ? 1 : 0;
    }
    return kept;
  }
}
