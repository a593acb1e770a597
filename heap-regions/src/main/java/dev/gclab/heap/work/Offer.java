package dev.gclab.heap.work;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The shared part of a {@link TaskQueue}: its owner puts tasks in, and any one worker takes all.
 *
 * <p>The state hands the array from one thread to the next. Only the owner touches it while {@code
 * EMPTY}, nobody while the state is a count, and only the winning taker while {@code TAKING}.
 */
final class Offer {
  static final int CAPACITY = 1024;

  private static final int EMPTY = 0;
  private static final int TAKING = -1;

  private final long[] tasks = new long[CAPACITY];
  private final AtomicInteger state = new AtomicInteger(EMPTY);

  /** Returns whether the owner may put. */
  boolean isEmpty() {
    return state.get() == EMPTY;
  }

  boolean hasTasks() {
    return state.get() > 0;
  }

  /** Drops the tasks, while no worker runs. */
  void clear() {
    state.set(EMPTY);
  }

  void put(long[] source, int from, int count) {
    System.arraycopy(source, from, tasks, 0, count);
    state.set(count);
  }

  /** Moves the tasks to the start of {@code target}. Returns their count: 0 if another won. */
  int take(long[] target) {
    int count = state.get();
    if (count <= 0 || !state.compareAndSet(count, TAKING)) {
      return 0;
    }
    System.arraycopy(tasks, 0, target, 0, count);
    state.set(EMPTY);
    return count;
  }
}
