package dev.gclab.heap.work;

import dev.gclab.heap.memory.Memory;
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
  private static final long POLL_NANOS = 20_000;
  private static final int POLLS_BEFORE_SLEEPING = 100;

  private final Workers workers;
  private final Memory memory;
  private final Offer[] offers;
  private final AtomicInteger active = new AtomicInteger();
  private final AtomicLong steals = new AtomicLong();

  /** The queues' arrays, kept so that a queue grows in one pause and not in each. */
  private final long[][] storage;

  /** Prepares a queue for each of {@code workers}. */
  public WorkStealing(Workers workers, Memory memory) {
    this.memory = memory;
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
              new TaskQueue(worker, memory, storage[worker], offers[worker], offers.length > 1);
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
    for (long polls = 0; active.get() > 0; polls++) {
      for (Offer offer : offers) {
        if (offer.hasTasks()) {
          return true;
        }
      }
      backOff(polls);
    }
    return false;
  }

  /**
   * Patient thieves: each look takes a cache line from the owner, and an eager thief would pass the
   * next node of a list back and forth. Yielding lets more workers than cores make progress.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  private void backOff(long polls) {
    if (polls >= POLLS_BEFORE_SLEEPING) {
      LockSupport.parkNanos(POLL_NANOS);
      return;
    }
    long start = System.nanoTime();
    while (active.get() > 0 && System.nanoTime() - start < POLL_NANOS) {
      Thread.yield();
    }
  }
}
