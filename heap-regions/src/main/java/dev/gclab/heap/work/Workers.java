package dev.gclab.heap.work;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs the parallel steps of a pause. The calling thread is one of the workers. */
public final class Workers implements AutoCloseable {
  /** The most workers in a pool. */
  public static final int MAX_COUNT = 256;

  private static final int IDLE_SECONDS = 60;

  private final int count;
  private final ThreadPoolExecutor threads;

  /** Creates {@code count} workers. Their threads start when first needed. */
  public Workers(int count) {
    checkArgument(count >= 1 && count <= MAX_COUNT, "%s workers is not in 1..%s", count, MAX_COUNT);
    this.count = count;
    int others = Math.max(1, count - 1);
    this.threads =
        new ThreadPoolExecutor(
            others,
            others,
            IDLE_SECONDS,
            SECONDS,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder().setNameFormat("gclab-worker-%d").setDaemon(true).build());
    // A heap that nobody closes must not keep its threads for ever.
    threads.allowCoreThreadTimeOut(true);
  }

  /** Returns the number of workers. */
  public int count() {
    return count;
  }

  /**
   * Calls {@code task} once with each worker's number, waits for all of them even if interrupted,
   * and then rethrows the first failure. A thread that is done runs any number that no other has
   * woken up for, so one task must never wait for another to start.
   */
  public void run(IntConsumer task) {
    checkState(!threads.isShutdown(), "the workers are closed");
    Step step = new Step(task, count);
    try {
      for (int other = 1; other < count; other++) {
        threads.execute(step);
      }
    } finally {
      step.run();
      step.await();
    }
  }

  /** Hands each item to one worker, whichever is free next. */
  public <T> void forEach(List<T> items, ItemTask<T> task) {
    if (items.isEmpty()) {
      return;
    }
    AtomicInteger next = new AtomicInteger();
    run(
        worker -> {
          for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            task.run(worker, items.get(i));
          }
        });
  }

  /** Stops the threads and waits for them. */
  @Override
  public void close() {
    threads.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }

  /**
   * Work on one item.
   *
   * @param <T> the type of the items
   */
  @FunctionalInterface
  public interface ItemTask<T> {
    /** Handles {@code item} as worker number {@code worker}. */
    void run(int worker, T item);
  }

  private static final class Step implements Runnable {
    private final IntConsumer task;
    private final int count;
    private final AtomicInteger nextWorker = new AtomicInteger();
    private final CountDownLatch unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Step(IntConsumer task, int count) {
      this.task = task;
      this.count = count;
      this.unfinished = new CountDownLatch(count);
    }

    @Override
    public void run() {
      for (int worker; (worker = nextWorker.getAndIncrement()) < count; ) {
        try {
          task.accept(worker);
        } catch (Throwable e) {
          failure.compareAndSet(null, e);
        } finally {
          unfinished.countDown();
        }
      }
    }

    void await() {
      Uninterruptibles.awaitUninterruptibly(unfinished);
      Throwable first = failure.get();
      if (first != null) {
        Throwables.throwIfUnchecked(first);
        throw new IllegalStateException("a worker failed", first);
      }
    }
  }
}
