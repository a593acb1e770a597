package dev.gclab.heap.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gclab.heap.memory.Memory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkStealingTest {
  private static final Memory MEMORY = new Memory(30_000);

  /** Runs a round, and returns its size. */
  private static int round(TaskQueue queue, long[] batch) {
    if (!queue.startRound()) {
      return 0;
    }
    if (batch.length > 1) {
      return queue.popBatch(batch);
    }
    batch[0] = queue.pop();
    return 1;
  }

  /** Visits a binary tree in which the children of task n are 2n and 2n + 1. */
  private record TreeTracer(
      TaskQueue queue, AtomicBoolean rootTaken, int size, LongConsumer visitor)
      implements WorkStealing.Tracer {
    @Override
    public void scanRoots() {
      if (!rootTaken.getAndSet(true)) {
        queue.push(1);
      }
    }

    @Override
    public void drain() {
      long[] batch = new long[1];
      while (round(queue, batch) > 0) {
        visitor.accept(batch[0]);
        LongStream.of(2 * batch[0], 2 * batch[0] + 1)
            .filter(child -> child <= size)
            .forEach(queue::push);
      }
    }
  }

  private static List<TreeTracer> traceTree(WorkStealing stealing, int size, LongConsumer visitor) {
    AtomicBoolean rootTaken = new AtomicBoolean();
    return stealing.trace(queue -> new TreeTracer(queue, rootTaken, size, visitor));
  }

  /** Lends out the queue of a lone worker. */
  private static void withQueue(Consumer<TaskQueue> test) {
    try (Workers workers = new Workers(1)) {
      new WorkStealing(workers, MEMORY)
          .trace(
              queue -> {
                test.accept(queue);
                return new TreeTracer(queue, new AtomicBoolean(true), 0, task -> {});
              });
    }
  }

  @Test
  void aTaskHoldsTwoAddressesOfTheLargestHeap() {
    long[] addresses = {0, 1, Memory.MAX_WORDS};
    for (long first : addresses) {
      assertThat(Task.address(first)).isEqualTo(first);
      for (long second : addresses) {
        long[] tasks = {Task.of(first, second), Task.range(first, second)};
        assertThat(LongStream.of(tasks).map(Task::address)).containsOnly(first);
        assertThat(LongStream.of(tasks).map(Task::slot)).containsOnly(second);
        assertThat(LongStream.of(tasks).mapToObj(Task::isRange)).containsExactly(false, true);
      }
    }
  }

  @Test
  void aQueueIsAStackThatGrows() {
    withQueue(
        queue -> {
          Deque<Long> model = new ArrayDeque<>();
          Random random = new Random(3);
          long[] batch = new long[16];
          for (long task = 0; task < 30_000 || !model.isEmpty(); task++) {
            if (task < 30_000 && random.nextInt(40) > 0) {
              queue.push(task);
              model.push(task);
            } else {
              long[] expected =
                  LongStream.generate(model::pop)
                      .limit(Math.min(16, model.size()))
                      .sorted()
                      .toArray();
              assertThat(Arrays.copyOf(batch, round(queue, batch))).isEqualTo(expected);
            }
          }
          assertThat(round(queue, batch)).isZero();
        });
  }

  @Test
  void aQueueTakesMoreTasksAtOnceThanItHasRoomFor() {
    withQueue(
        queue -> {
          long[] tasks = LongStream.range(0, 5000).toArray();
          queue.pushAll(new long[1000], 1000);
          queue.pushAll(tasks, 4999);
          long[] batch = new long[6000];
          assertThat(round(queue, batch)).isEqualTo(5999);
          assertThat(Arrays.copyOfRange(batch, 1000, 5999)).isEqualTo(Arrays.copyOf(tasks, 4999));
        });
  }

  @ParameterizedTest
  @CsvSource({"10, 3, 20 30 40 99", "10, 2, 30 40 20 99", "50, 3, 40 30 20 99"})
  void theChildNearestToItsParentIsPoppedFirst(long parent, int children, String order) {
    withQueue(
        queue -> {
          queue.pushAll(new long[] {99, 20, 30, 40}, 4);
          queue.orderNearestFirst(children, parent);
          assertThat(LongStream.generate(queue::pop).limit(4).mapToObj(Long::toString))
              .containsExactly(order.split(" "));
        });
  }

  @Test
  void aLoneTaskIsNeverBatched() {
    withQueue(
        queue -> {
          for (long node = 1000; node < 20_000; node += 1000) {
            queue.push(node);
            queue.pop();
          }
          queue.push(1);
          assertThat(queue.startRound()).isTrue();
          assertThat(queue.isScattered()).isFalse();
          queue.push(2);
          assertThat(queue.isScattered()).isTrue();
        });
  }

  @ParameterizedTest
  @CsvSource({"512, 64, 0", "513, 4, 0", "513, 5, 32"})
  void manyJumpsAreFollowedByBatchedRounds(long step, int steps, int batchedRounds) {
    withQueue(
        queue -> {
          queue.push(1);
          queue.push(1);
          for (int i = 1; i <= steps; i++) {
            queue.push(1 + i % 2 * step);
            queue.pop();
          }
          int batched = 0;
          while (queue.startRound() && queue.isScattered()) {
            batched++;
          }
          assertThat(batched).isEqualTo(batchedRounds);
        });
  }

  @ParameterizedTest
  @CsvSource({"0, false", "64, false", "100000, true"})
  void chunksOfAnArrayCoverItExactly(long length, boolean split) {
    long from = Memory.MAX_WORDS - length;
    withQueue(
        queue -> {
          long covered = queue.chunk(from, from + length);
          assertThat(covered < from + length).isEqualTo(split);
          for (long[] task = new long[1]; round(queue, task) > 0; ) {
            assertThat(Task.isRange(task[0])).isTrue();
            assertThat(Task.rangeStart(task[0])).isEqualTo(covered);
            covered = queue.chunk(covered, Task.rangeEnd(task[0]));
            assertThat(covered - Task.address(task[0])).isBetween(1L, 4096L);
          }
          assertThat(covered).isEqualTo(from + length);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void eachTaskIsDoneOnceInTraceAfterTrace(int count) {
    try (Workers workers = new Workers(count)) {
      WorkStealing stealing = new WorkStealing(workers, MEMORY);
      for (int size : new int[] {20_000, 3, 1}) {
        AtomicIntegerArray visits = new AtomicIntegerArray(size);
        List<TreeTracer> tracers =
            traceTree(stealing, size, task -> visits.incrementAndGet((int) task - 1));
        assertThat(IntStream.range(0, size).map(visits::get).distinct()).containsExactly(1);
        assertThat(tracers.stream().map(tracer -> tracer.queue().worker()))
            .isEqualTo(IntStream.range(0, count).boxed().toList());
      }
      assertThat(stealing.steals()).isZero();
    }
  }

  @Test
  void anIdleWorkerStealsTheOldestTaskFromABusyOne() {
    CountDownLatch stolen = new CountDownLatch(1);
    try (Workers workers = new Workers(2)) {
      WorkStealing stealing = new WorkStealing(workers, MEMORY);
      CountDownLatch rootClaimed = new CountDownLatch(1);
      AtomicBoolean first = new AtomicBoolean(true);
      AtomicBoolean rootTaken = new AtomicBoolean();
      stealing.trace(
          queue -> {
            if (!first.getAndSet(false)) {
              Uninterruptibles.awaitUninterruptibly(rootClaimed);
            }
            return new TreeTracer(
                queue,
                rootTaken,
                3,
                task -> {
                  if (task == 1) {
                    // Long enough for the thief to go from spinning to napping.
                    rootClaimed.countDown();
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                  } else if (task == 2) {
                    stolen.countDown();
                  } else {
                    Uninterruptibles.awaitUninterruptibly(stolen);
                  }
                });
          });
      assertThat(stealing.steals()).isEqualTo(1);
    }
  }

  @Test
  void aQueueKeepsItsTasksWhileThievesEatItsOldEnd() {
    Offer offer = new Offer();
    TaskQueue owner = new TaskQueue(0, MEMORY, new long[Offer.CAPACITY], offer, true);
    TaskQueue thief = new TaskQueue(1, MEMORY, new long[Offer.CAPACITY], new Offer(), false);
    List<Long> done = new ArrayList<>();
    long[] batch = new long[1];
    long pushed = 0;
    for (int burst : new int[] {1, 2, 3, 700, 700, 700, 5000, 5000, 1}) {
      for (int i = 0; i < burst; i++) {
        owner.push(pushed++);
      }
      assertThat(round(owner, batch)).isEqualTo(1);
      done.add(batch[0]);
      assertThat(thief.takeFrom(offer)).isEqualTo(pushed > 1);
      while (round(thief, batch) > 0) {
        done.add(batch[0]);
      }
    }
    while (round(owner, batch) > 0) {
      done.add(batch[0]);
    }
    assertThat(done.stream().sorted().toList())
        .isEqualTo(LongStream.range(0, pushed).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 31, 5000})
  void aTracerThatThrowsEndsTheTraceAndLeavesNothingToTheNext(long fatal) {
    RuntimeException failure = new RuntimeException("planted");
    try (Workers workers = new Workers(2)) {
      WorkStealing stealing = new WorkStealing(workers, MEMORY);
      assertThatThrownBy(
              () ->
                  traceTree(
                      stealing,
                      10_000,
                      task -> {
                        if (task == fatal || task > 9000) {
                          throw failure;
                        }
                      }))
          .isSameAs(failure);
      Queue<Long> next = new ConcurrentLinkedQueue<>();
      traceTree(stealing, 1, next::add);
      assertThat(next).containsExactly(1L);
    }
  }

  @Test
  void aBatchStopsShortOfTheTasksOnOffer() {
    TaskQueue owner = new TaskQueue(0, MEMORY, new long[Offer.CAPACITY], new Offer(), true);
    LongStream.range(0, 10).forEach(owner::push);
    long[] batch = new long[16];
    int first = round(owner, batch);
    assertThat(first).isBetween(1, 9);
    assertThat(Arrays.copyOf(batch, first)).isEqualTo(LongStream.range(10 - first, 10).toArray());
  }
}
