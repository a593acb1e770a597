package dev.gclab.it.races;

import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.work.Tracer;
import dev.gclab.heap.work.Tracing;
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
    tracing(workers).trace(tracer -> chores.new Worker(tracer));
    return chores;
  }

  /** Runs a trace whose first task throws, and returns whether that came through. */
  static boolean runFailing(Workers workers) {
    RuntimeException planted = new RuntimeException("planted");
    Chores chores = new Chores(false);
    try {
      tracing(workers)
          .trace(
              tracer ->
                  chores.new Worker(tracer) {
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

  /** A task is a slot, and a tracer hands out only those that hold references. */
  private static Tracing tracing(Workers workers) {
    Memory memory = new Memory(2 * ROOTS);
    memory.fill(0, memory.size(), Slot.reference(0));
    return new Tracing(workers, memory, object -> true);
  }

  boolean eachDoneOnce() {
    boolean once = true;
    for (int task = 0; task < done.length(); task++) {
      once &= done.get(task) == 1;
    }
    return once;
  }

  private class Worker implements Tracing.Visitor {
    private final Tracer tracer;

    Worker(Tracer tracer) {
      this.tracer = tracer;
    }

    @Override
    public void visitRoots() {
      if (!rootsTaken.getAndSet(true)) {
        push(0, ROOTS);
      }
    }

    @Override
    public void drain() {
      for (long task; (task = tracer.nextSlot()) != Tracer.NONE; ) {
        perform((int) task);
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
        tracer.push(task, task + 1);
      }
    }
  }
}
