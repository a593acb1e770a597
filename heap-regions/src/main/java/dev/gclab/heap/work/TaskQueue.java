package dev.gclab.heap.work;

import dev.gclab.heap.memory.Memory;
import java.util.Arrays;

/**
 * One worker's {@linkplain Task tasks}. It grows as needed.
 *
 * <p>The owner takes tasks from the newest end, in rounds. Between rounds the queue offers the
 * oldest ones, which tend to lead to the most work, to thieves. It also advises how to run the
 * next:
 *
 * <ul>
 *   <li><b>Depth first</b>, with {@link #pop}, while the objects lie close together. That follows
 *       the order of allocation, so the processor's own prefetcher keeps ahead.
 *   <li><b>Batched</b>, with {@link #popBatch}, when they are scattered. Java has no prefetch, but
 *       cache misses that do not wait for each other overlap.
 * </ul>
 */
public final class TaskQueue {
  /** How many tasks make a round. */
  public static final int ROUND = 64;

  /** The most slots that {@link #chunk} leaves to its caller. */
  public static final int ARRAY_STRIDE = 256;

  /** A step longer than this, 4 KiB, is a jump: the processor cannot have seen it coming. */
  private static final long NEAR_WORDS = 512;

  /** A depth-first round with more jumps ran through scattered objects. */
  private static final int MAX_JUMPS = ROUND / 16;

  /** So many batched rounds follow it, before depth first is tried again. */
  private static final int BATCHED_ROUNDS = 32;

  private final int worker;
  private final Memory memory;
  private final Offer offer;
  private final boolean hasThieves;

  private long[] tasks;
  private int oldest;
  private int top;

  private long lastPopped;
  private int jumps;
  private int batchedRoundsLeft;

  /** Never read: it only keeps the compiler from dropping the loads that feed it. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  TaskQueue(int worker, Memory memory, long[] tasks, Offer offer, boolean hasThieves) {
    this.worker = worker;
    this.memory = memory;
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

  /** Adds the first {@code count} tasks of {@code source}. */
  public void pushAll(long[] source, int count) {
    while (count > tasks.length - top) {
      makeRoom();
    }
    System.arraycopy(source, 0, tasks, top, count);
    top += count;
  }

  /**
   * Array chunking: halves the slots {@code [from, to)} until few are left, and pushes the upper
   * halves as {@linkplain Task#range ranges} for others to steal. Returns the end of what is left.
   */
  public long chunk(long from, long to) {
    return to - from <= ARRAY_STRIDE ? to : split(from, to);
  }

  private long split(long from, long to) {
    long middle = (from + to) / 2;
    push(Task.range(middle, to));
    return chunk(from, middle);
  }

  /**
   * Nearest first: orders the newest {@code count} tasks, which came from the slots of {@code
   * parent}, so that the trace sweeps through memory in one direction. Children were allocated in
   * the order of their slots, so if they lie above their parent, the first must be popped first.
   */
  public void orderNearestFirst(int count, long parent) {
    if (count > 1 && Task.address(tasks[top - 1]) > parent) {
      for (int low = top - count, high = top - 1; low < high; low++, high--) {
        long task = tasks[low];
        tasks[low] = tasks[high];
        tasks[high] = task;
      }
    }
  }

  /** Starts a round, or returns false if this worker has no task left, not even on offer. */
  public boolean startRound() {
    if (isEmpty() && !takeFrom(offer)) {
      return false;
    }
    batchedRoundsLeft = jumps > MAX_JUMPS ? BATCHED_ROUNDS : Math.max(0, batchedRoundsLeft - 1);
    jumps = 0;
    if (hasThieves && size() > 1 && offer.isEmpty()) {
      offerOldestHalf();
    }
    return true;
  }

  /** Returns whether this round had better be batched. A lone task, as in a list, gains nothing. */
  public boolean isScattered() {
    return batchedRoundsLeft > 0 && size() > 1;
  }

  /** Returns whether there is nothing to pop in this round. */
  public boolean isEmpty() {
    return top == oldest;
  }

  /** Removes the newest task and returns it. The queue must not be {@linkplain #isEmpty empty}. */
  public long pop() {
    assert !isEmpty() : "only a queue that has a task may be popped";
    long task = tasks[--top];
    jumps += Math.abs(Task.address(task) - lastPopped) > NEAR_WORDS ? 1 : 0;
    lastPopped = Task.address(task);
    return task;
  }

  /** Moves the newest tasks to {@code batch}, prefetches their objects, and returns how many. */
  public int popBatch(long[] batch) {
    int count = Math.min(batch.length, size());
    int from = top - count;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      batch[i] = tasks[from + i];
      sum += memory.touch(Task.address(batch[i]));
    }
    prefetched = sum;

    top = from;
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

  private int size() {
    return top - oldest;
  }

  private void offerOldestHalf() {
    int count = Math.min(Offer.CAPACITY, size() / 2);
    offer.put(tasks, oldest, count);
    oldest += count;
  }

  /** Reuses the entries that were given away if they are many, and otherwise grows. */
  private void makeRoom() {
    int size = size();
    if (oldest > size) {
      System.arraycopy(tasks, oldest, tasks, 0, size);
    } else {
      tasks = Arrays.copyOfRange(tasks, oldest, oldest + Math.multiplyExact(tasks.length, 2));
    }
    oldest = 0;
    top = size;
  }
}
