package dev.gclab.heap.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private final Workers workers = new Workers(4);

  @AfterEach
  void closeWorkers() {
    workers.close();
  }

  /** Runs {@code task} once all four workers have a thread of their own. */
  private void runTogether(IntConsumer task) {
    CountDownLatch arrived = new CountDownLatch(workers.count());
    workers.run(
        worker -> {
          arrived.countDown();
          Uninterruptibles.awaitUninterruptibly(arrived);
          task.accept(worker);
        });
  }

  @Test
  void refusesBadCounts() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Workers(0));
    assertThatIllegalArgumentException().isThrownBy(() -> new Workers(Workers.MAX_COUNT + 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, Workers.MAX_COUNT})
  void eachNumberRunsOnceAStep(int count) {
    int[] runs = new int[count];
    try (Workers pool = new Workers(count)) {
      for (int step = 0; step < 3; step++) {
        pool.run(worker -> runs[worker]++);
      }
    }
    assertThat(runs).containsOnly(3);
  }

  @Test
  void oneWorkerIsTheCallingThreadAndKeepsTheOrder() {
    List<Object> seen = new ArrayList<>();
    try (Workers one = new Workers(1)) {
      one.forEach(
          List.of("a", "b"),
          (worker, item) -> seen.addAll(List.of(worker, item, Thread.currentThread())));
    }
    assertThat(seen)
        .containsExactly(0, "a", Thread.currentThread(), 0, "b", Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1000})
  void eachItemIsHandedOutOnce(int count) {
    List<Integer> items = IntStream.range(0, count).boxed().toList();
    Queue<Integer> handled = new ConcurrentLinkedQueue<>();
    workers.forEach(items, (worker, item) -> handled.add(item));
    assertThat(handled.stream().sorted().toList()).isEqualTo(items);
  }

  @Test
  void closingStopsTheThreads() throws InterruptedException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    runTogether(worker -> threads.add(Thread.currentThread()));
    assertThat(threads.remove(Thread.currentThread())).isTrue();
    assertThat(threads)
        .hasSize(3)
        .allMatch(Thread::isDaemon)
        .allMatch(thread -> thread.getName().startsWith("gclab-worker-"));
    workers.close();
    for (Thread thread : threads) {
      thread.join(30_000);
      assertThat(thread.isAlive()).isFalse();
    }
    assertThatIllegalStateException()
        .isThrownBy(() -> workers.run(worker -> {}))
        .withMessage("the workers are closed");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void aFailureIsRethrownOnceAllHaveFinished(int failing) {
    Error failure = new OutOfMemoryError("planted");
    AtomicInteger finished = new AtomicInteger();
    assertThatThrownBy(
            () ->
                runTogether(
                    worker -> {
                      if (worker == failing) {
                        throw failure;
                      }
                      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
                      finished.incrementAndGet();
                    }))
        .isSameAs(failure);
    assertThat(finished).hasValue(3);
    runTogether(worker -> finished.incrementAndGet());
    assertThat(finished).hasValue(7);
  }

  @Test
  void anInterruptNeitherCutsAStepShortNorIsLost() {
    Thread caller = Thread.currentThread();
    AtomicInteger finished = new AtomicInteger();
    caller.interrupt();
    runTogether(
        worker -> {
          if (Thread.currentThread() != caller) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
          }
          finished.incrementAndGet();
        });
    assertThat(finished).hasValue(4);
    workers.close();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void everyStepRunsOnTheSameThreads() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    for (int step = 0; step < 20; step++) {
      runTogether(worker -> threads.add(Thread.currentThread()));
    }
    assertThat(threads).hasSize(4);
  }
}
