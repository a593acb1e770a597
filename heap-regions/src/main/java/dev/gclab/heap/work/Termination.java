package dev.gclab.heap.work;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Tells the workers of a trace when it is over: HotSpot's {@code TaskTerminator}. A worker that has
 * run out cannot simply stop, since another may yet find work for it.
 */
public final class Termination {
  private static final long POLL_NANOS = 20_000;
  private static final int POLLS_BEFORE_SLEEPING = 100;

  private final AtomicInteger active = new AtomicInteger();

  /** Creates one that serves trace after trace. */
  public Termination() {}

  /**
   * Takes one worker through a trace. It runs {@code start}, and then {@code resume} whenever there
   * is work to take, until no worker is running either.
   *
   * <p>Neither may return while it leaves work that no active worker is sure to take.
   */
  public void work(Runnable start, BooleanSupplier hasWorkToTake, Runnable resume) {
    whileActive(start);
    while (await(hasWorkToTake)) {
      whileActive(resume);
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

  /** Returns true when there is work to take, and false when all workers are idle. */
  private boolean await(BooleanSupplier hasWorkToTake) {
    for (long polls = 0; active.get() > 0; polls++) {
      backOff(polls);
      if (hasWorkToTake.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  /**
   * An idle worker waits between looks, because each look takes a cache line away from a busy one.
   * It yields meanwhile, in case there are more workers than cores.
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
