package dev.gclab.heap.work;

import java.util.Arrays;

/**
 * One worker's tasks, each a {@code long} such as {@link Task} makes.
 *
 * <p>The owner works from the newest end, which is still in its cache. It offers the oldest tasks,
 * which tend to lead to the most work, to thieves. The queue grows as needed.
 */
public final class TaskQueue {
  private static final int ARRAY_STRIDE = 512;

  private final int worker;
  private final Offer offer;
  private final boolean hasThieves;

  private long[] tasks;
  private int oldest;
  private int top;

  TaskQueue(int worker, long[] tasks, Offer offer, boolean hasThieves) {
    this.worker = worker;
    this.tasks = tasks;
    this.offer = offer;
    this.hasThieves = hasThieves;
  }

  /** Returns the number of the worker that owns this queue. */
  public int worker() {
    return worker;
  }

  /** Adds a task. */
  public void push(long task) {
    if (top == tasks.length) {
      makeRoom();
    }
    tasks[top++] = task;
  }

  /**
   * Array chunking: halves the slots {@code [from, to)} until few are left, and pushes the upper
   * halves as {@linkplain Task#range ranges} for others to steal. Returns the end of what is left.
   */
  public long chunk(long from, long to) {
    while (to - from > ARRAY_STRIDE) {
      long middle = (from + to) / 2;
      push(Task.range(middle, to));
      to = middle;
    }
    return to;
  }

  /** Moves the newest tasks into {@code batch}, and returns how many: 0 if none is left. */
  public int pop(long[] batch) {
    if (top == oldest && !takeFrom(offer)) {
      return 0;
    }
    int count = Math.min(batch.length, top - oldest);
    for (int i = 0; i < count; i++) {
      batch[i] = tasks[top - 1 - i];
    }
    top -= count;
    if (hasThieves && top > oldest && offer.isEmpty()) {
      offerOldestHalf();
    }
    return count;
  }

  /** Refills this queue, which is empty, from its own offer or a victim's. */
  boolean takeFrom(Offer source) {
    oldest = 0;
    top = source.take(tasks);
    return top > 0;
  }

  long[] storage() {
    return tasks;
  }

  private void offerOldestHalf() {
    int count = Math.min(Offer.CAPACITY, (top - oldest + 1) / 2);
    offer.put(tasks, oldest, count);
    oldest += count;
  }

  private void makeRoom() {
    int size = top - oldest;
    if (size > tasks.length / 2) {
      tasks = Arrays.copyOfRange(tasks, oldest, oldest + Math.multiplyExact(tasks.length, 2));
    } else {
      System.arraycopy(tasks, oldest, tasks, 0, size);
    }
    oldest = 0;
    top = size;
  }
}
