package dev.gclab.markcompact.traversal;

import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Slot;

/**
 * The objects that one worker has found and that are to wait. It sends many for each lock it takes.
 */
final class Outbox {
  private static final int FULL = 4096;

  private final Frontier frontier;
  private final RegionQueue ownQueue;

  /** One that is not full has room for all that a short object refers to. */
  private final int[] objects = new int[FULL + Header.MAX_SHORT_SIZE];

  private int count;

  Outbox(Frontier frontier, int worker) {
    this.frontier = frontier;
    this.ownQueue = frontier.queueOf(worker);
  }

  int size() {
    return count;
  }

  boolean isFull() {
    return count >= FULL;
  }

  void add(int object) {
    objects[count++] = object;
  }

  int first() {
    return objects[0];
  }

  /** Shifts all the others, so it is for an outbox that holds only a few. */
  void removeFirst() {
    System.arraycopy(objects, 1, objects, 0, --count);
  }

  /** Adds what the slots {@code [from, to)} refer to, and sends whenever it is full. */
  void addReferents(int from, int to) {
    while (from < to) {
      if (isFull()) {
        send();
      }
      int kept = count;
      for (int end = from + Math.min(to - from, FULL - count); from < end; from++) {
        // Every slot is written down, but only a reference moves the count on. That needs no
        // branch.
        long contents = frontier.memory.load(from);
        objects[kept] = (int) Slot.address(contents);
        kept += Slot.isReference(contents) ? 1 : 0;
      }
      count = kept;
    }
  }

  /** Hands every object to its region's queue. */
  void send() {
    send(0, count, 0);
    count = 0;
  }

  /**
   * The low bits of a region's index name its queue. The objects in {@code [from, to)} agree in the
   * lowest {@code bits} of those, and are split by the next until they agree in all.
   */
  private void send(int from, int to, int bits) {
    if (from == to) {
      return;
    }
    if (1 << bits < frontier.queues.length) {
      int split = partition(from, to, frontier.logRegionWords + bits);
      send(from, split, bits + 1);
      send(split, to, bits + 1);
      return;
    }
    RegionQueue queue = frontier.queueOf(objects[from] >>> frontier.logRegionWords);
    if (queue == ownQueue) {
      queue.add(objects, from, to);
    } else {
      queue.post(objects, from, to);
    }
  }

  /** Moves the addresses that have this bit set to the front, and returns where the rest start. */
  private int partition(int from, int to, int bit) {
    int split = from;
    for (int i = from; i < to; i++) {
      int object = objects[i];
      objects[i] = objects[split];
      objects[split] = object;
      split += object >>> bit & 1;
    }
    return split;
  }
}
