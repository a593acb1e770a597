package dev.gclab.heap.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.Slot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TracingTest {
  private static final int WORDS = 200_000;

  private final Memory memory = new Memory(WORDS);
  private final AtomicInteger readsAhead = new AtomicInteger();

  /** Follows references to pairs of slots, starting with the slots {@code [from, to)}. */
  private record Follower(
      Memory memory,
      Tracer tracer,
      AtomicBoolean rootTaken,
      long from,
      long to,
      LongConsumer watcher)
      implements Tracing.Visitor {
    @Override
    public void visitRoots() {
      if (!rootTaken.getAndSet(true)) {
        tracer.push(from, to);
      }
    }

    @Override
    public void drain() {
      for (long slot; (slot = tracer.nextSlot()) != Tracer.NONE; ) {
        watcher.accept(slot);
        long pair = Slot.address(memory.load(slot));
        tracer.push(pair, pair + 2);
      }
    }
  }

  private Tracing tracing(Workers workers) {
    return new Tracing(workers, memory, object -> readsAhead.incrementAndGet() > 0);
  }

  private List<Follower> trace(Tracing tracing, long from, long to, LongConsumer watcher) {
    AtomicBoolean rootTaken = new AtomicBoolean();
    return tracing.trace(tracer -> new Follower(memory, tracer, rootTaken, from, to, watcher));
  }

  /** Builds a tree under slot 0, whose pairs take their places in this order, parents first. */
  private int tree(int depth, Iterator<Integer> places, int slot) {
    int pair = 2 + 2 * places.next();
    memory.store(slot, Slot.reference(pair));
    return depth == 0 ? 1 : 1 + tree(depth - 1, places, pair) + tree(depth - 1, places, pair + 1);
  }

  private int tree(int depth, boolean scattered) {
    List<Integer> places = new ArrayList<>(IntStream.range(0, WORDS / 2 - 1).boxed().toList());
    if (scattered) {
      Collections.shuffle(places, new Random(depth));
    }
    memory.fill(0, WORDS, Slot.NULL);
    return tree(depth, places.iterator(), 0);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "2, false", "2, true", "8, true"})
  void eachReferenceIsHandedOutOnceInTraceAfterTrace(int count, boolean scattered) {
    try (Workers workers = new Workers(count)) {
      Tracing tracing = tracing(workers);
      for (int depth : new int[] {14, 1, 0}) {
        int references = tree(depth, scattered);
        AtomicIntegerArray visits = new AtomicIntegerArray(WORDS);

        List<Follower> followers = trace(tracing, 0, 1, slot -> visits.incrementAndGet((int) slot));

        assertThat(IntStream.range(0, WORDS).map(visits::get).filter(n -> n > 0).toArray())
            .hasSize(references)
            .containsOnly(1);
        assertThat(followers.stream().map(follower -> follower.tracer().worker()))
            .isEqualTo(IntStream.range(0, count).boxed().toList());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAScatteredGraphIsReadAhead(boolean scattered) {
    int references = tree(14, scattered);
    try (Workers workers = new Workers(1)) {
      trace(tracing(workers), 0, 1, slot -> {});
    }
    assertThat(readsAhead.get() > references / 2).isEqualTo(scattered);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 64, 129, 100_001})
  void ofAnArrayExactlyTheReferencesAreHandedOut(int length) {
    Random random = new Random(length);
    long[] contents = {Slot.NULL, Slot.smi(-1), Slot.reference(0)};
    LongStream.range(2, WORDS).forEach(slot -> memory.store(slot, contents[random.nextInt(3)]));
    Queue<Long> visited = new ConcurrentLinkedQueue<>();

    try (Workers workers = new Workers(2)) {
      trace(tracing(workers), 10, 10 + length, visited::add);
    }

    assertThat(visited.stream().sorted().toList())
        .isEqualTo(
            LongStream.range(10, 10 + length)
                .filter(slot -> Slot.isReference(memory.load(slot)))
                .boxed()
                .toList());
  }

  @Test
  void anIdleWorkerStealsFromABusyOne() {
    tree(14, false);
    CountDownLatch rootClaimed = new CountDownLatch(1);
    AtomicInteger thiefVisits = new AtomicInteger();
    AtomicBoolean first = new AtomicBoolean(true);
    AtomicBoolean rootTaken = new AtomicBoolean();
    try (Workers workers = new Workers(2)) {
      Tracing tracing = tracing(workers);
      tracing.trace(
          tracer -> {
            if (!first.getAndSet(false)) {
              Uninterruptibles.awaitUninterruptibly(rootClaimed);
              return new Follower(
                  memory, tracer, rootTaken, 0, 1, slot -> thiefVisits.incrementAndGet());
            }
            LongConsumer dawdle =
                slot -> {
                  rootClaimed.countDown();
                  Uninterruptibles.sleepUninterruptibly(
                      Duration.ofMillis(thiefVisits.get() == 0 ? 1 : 0));
                };
            return new Follower(memory, tracer, rootTaken, 0, 1, dawdle);
          });

      assertThat(thiefVisits.get()).isPositive();
      assertThat(tracing.takeSteals()).isPositive();
      assertThat(tracing.takeSteals()).isZero();
    }
  }

  @Test
  void aQueueKeepsItsTasksWhileAThiefEatsItsOldEnd() {
    Offer offer = new Offer();
    TaskQueue owner = new TaskQueue(new long[Offer.CAPACITY], offer, true);
    TaskQueue thief = new TaskQueue(new long[Offer.CAPACITY], new Offer(), false);
    List<Integer> done = new ArrayList<>();
    int pushed = 0;
    for (int burst : new int[] {1, 2, 3, 700, 700, 700, 5000, 5000, 1}) {
      for (int i = 0; i < burst; i++) {
        owner.push(pushed, ++pushed);
      }
      owner.shareOrTakeBack();
      assertThat(TaskQueue.start(owner.pop())).isEqualTo(pushed - 1);
      done.add(pushed - 1);
      assertThat(thief.takeFrom(offer)).isEqualTo(pushed > 1);
      while (thief.size() > 0) {
        done.add(TaskQueue.start(thief.pop()));
      }
    }
    while (owner.size() > 0) {
      done.add(TaskQueue.start(owner.pop()));
    }

    assertThat(done.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, pushed).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 31, 5000})
  void aVisitorThatThrowsEndsTheTraceAndLeavesNothingToTheNext(int fatalVisit) {
    RuntimeException failure = new RuntimeException("planted");
    AtomicInteger visits = new AtomicInteger();
    LongConsumer failing =
        slot -> {
          if (visits.incrementAndGet() >= fatalVisit) {
            throw failure;
          }
        };
    try (Workers workers = new Workers(2)) {
      Tracing tracing = tracing(workers);
      tree(14, true);
      assertThatThrownBy(() -> trace(tracing, 0, 1, failing)).isSameAs(failure);

      tree(0, false);
      Queue<Long> next = new ConcurrentLinkedQueue<>();
      trace(tracing, 0, 1, next::add);
      assertThat(next).containsExactly(0L);
    }
  }
}
