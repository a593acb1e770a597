package dev.gclab.it.races;

import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.work.TaskQueue;
import dev.gclab.heap.work.WorkStealing;
import dev.gclab.heap.work.Workers;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** A trace of a few numbered tasks, which counts how often each is done. */
final class Chores {
  private static final int ROOTS = 3;

  private final AtomicBoolean rootsTaken = new AtomicBoolean();
  private final AtomicIntegerArray done;

  private Chores(boolean spawning) {
    done = new AtomicIntegerArray(spawning ? 2 * ROOTS : ROOTS);
  }

  /** If {@code spawning}, the oldest task, which thieves get first, makes as many again. */
  static Chores run(Workers workers, boolean spawning) {
    Chores chores = new Chores(spawning);
    new WorkStealing(workers, new Memory(0)).trace(queue -> chores.new Worker(queue));
    return chores;
  }

  /** Runs a trace whose first task throws, and returns whether that came through. */
  static boolean runFailing(Workers workers) {
    RuntimeException planted = new RuntimeException("planted");
    Chores chores = new Chores(false);
    try {
      new WorkStealing(workers, new Memory(0))
          .trace(
              queue ->
                  chores.new Worker(queue) {
                    @Override
                    void perform(int task) {
                      throw planted;
                    }
                  });
      return false;
    } catch (RuntimeException e) {
      return e == planted;
    }
  }

  boolean eachDoneOnce() {
    boolean once = true;
    for (int task = 0; task < done.length(); task++) {
      once &= done.get(task) == 1;
    }
    return once;
  }

  private class Worker implements WorkStealing.Tracer {
    private final TaskQueue queue;

    Worker(TaskQueue queue) {
      this.queue = queue;
    }

    @Override
    public void scanRoots() {
      if (!rootsTaken.getAndSet(true)) {
        push(0, ROOTS);
      }
    }

    @Override
    public void drain() {
      while (queue.startRound()) {
        perform((int) queue.pop());
      }
    }

    void perform(int task) {
      done.incrementAndGet(task);
      if (task == 0) {
        push(ROOTS, done.length());
      }
    }

    private void push(int from, int to) {
      for (int task = from; task < to; task++) {
        queue.push(task);
      }
    }
  }
}
