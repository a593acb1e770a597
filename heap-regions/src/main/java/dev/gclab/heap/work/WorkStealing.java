package dev.gclab.heap.work;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Runs a trace on all workers until none has a task left. One instance serves pause after pause.
 */
public final class WorkStealing {
  private static final int SPINS = 256;
  private static final int YIELDS = 4096;
  private static final long NAP_NANOS = 50_000;

  private final Workers workers;
  private final Offer[] offers;
  private final AtomicInteger active = new AtomicInteger();
  private final AtomicLong steals = new AtomicLong();

  /** The queues' arrays, kept so that a queue grows in one pause and not in each. */
  private final long[][] storage;

  /** Prepares a queue for each of {@code workers}. */
  public WorkStealing(Workers workers) {
    this.workers = workers;
    this.offers = new Offer[workers.count()];
    this.storage = new long[workers.count()][Offer.CAPACITY];
    for (int worker = 0; worker < offers.length; worker++) {
      offers[worker] = new Offer();
    }
  }

  /** One worker's part in a trace. */
  public interface Tracer {
    /** Claims roots until none is unclaimed, and pushes their tasks. */
    void scanRoots();

    /** Pops and does tasks until the queue is empty. */
    void drain();
  }

  /**
   * Runs a trace, and returns the workers' tracers in order. Each is created on its worker's own
   * thread, which keeps its fields off the other workers' cache lines.
   */
  public <T extends Tracer> List<T> trace(Function<TaskQueue, T> newTracer) {
    steals.set(0);
    for (Offer offer : offers) {
      offer.clear(); // A trace that failed may have left tasks behind.
    }
    List<T> tracers = new ArrayList<>(Collections.nCopies(offers.length, null));
    workers.run(
        worker -> {
          TaskQueue queue =
              new TaskQueue(worker, storage[worker], offers[worker], offers.length > 1);
          T tracer = newTracer.apply(queue);
          tracers.set(worker, tracer);
          work(tracer, queue);
          storage[worker] = queue.storage();
        });
    return tracers;
  }

  /** Returns how often a worker took another's tasks in the latest trace. */
  public long steals() {
    return steals.get();
  }

  private void work(Tracer tracer, TaskQueue queue) {
    whileActive(
        () -> {
          tracer.scanRoots();
          tracer.drain();
        });
    Runnable stealAndDrain =
        () -> {
          while (steal(queue)) {
            tracer.drain();
          }
        };
    while (awaitOffer()) {
      whileActive(stealAndDrain);
    }
  }

  /** A worker that throws turns idle too, so that the others do not wait for it. */
  private void whileActive(Runnable work) {
    active.incrementAndGet();
    try {
      work.run();
    } finally {
      active.decrementAndGet();
    }
  }

  private boolean steal(TaskQueue thief) {
    for (int i = 1; i < offers.length; i++) {
      if (thief.takeFrom(offers[(thief.worker() + i) % offers.length])) {
        steals.incrementAndGet();
        return true;
      }
    }
    return false;
  }

  /** Termination: returns true when there is something to steal, false when all are idle. */
  private boolean awaitOffer() {
    for (long round = 0; active.get() > 0; round++) {
      for (Offer offer : offers) {
        if (offer.hasTasks()) {
          return true;
        }
      }
      backOff(round);
    }
    return false;
  }

  /** With more workers than cores, an idle one must make way for those that have work. */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void backOff(long round) {
    if (round < SPINS) {
      Thread.onSpinWait();
    } else if (round < YIELDS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }
}
