package dev.gclab.it.faults;

import static dev.gclab.g1.evacuation.Phases.POST_EVACUATE;
import static dev.gclab.g1.evacuation.Phases.PRE_EVACUATE;
import static dev.gclab.markcompact.Phases.ADJUST_POINTERS;
import static dev.gclab.markcompact.Phases.COPY_OBJECTS;
import static dev.gclab.markcompact.Phases.MARK;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.HeapVerificationException;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.Shape;
import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Slot;
import dev.gclab.markcompact.MarkCompact;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The verifier against the real collectors, each with one mistake planted.
 *
 * <p>The heap holds a dead node at 0 and a ring of three at 4, 8 and 12, which a full collection
 * slides to 0, 4 and 8. A node is a header, two slots and a raw word.
 */
class PlantedFaultsTest {
  private static final Collector FULL = new MarkCompact();
  private static final Collector YOUNG = new G1Evacuation();
  private static final String FIRST = "Node@0 (path: handle 0 -> Node@0)";
  private static final String SECOND = "Node@4 (path: handle 0 -> Node@0 slot 1 -> Node@4)";
  private static final String THIRD =
      "Node@8 (path: handle 0 -> Node@0 slot 1 -> Node@4 slot 1 -> Node@8)";

  private Heap heap;
  private Shape node;
  private Handle ring;

  private void build(Collector... collectors) {
    HeapBuilder builder = Heap.builder(16 * 1024).regionBytes(1024).workers(1).verify(true);
    Stream.of(collectors).forEach(builder::collector);
    heap = builder.build();
    node = heap.shapes().record("Node", 2, 1);
    long[] nodes = LongStream.range(0, 4).map(i -> heap.allocate(node)).toArray();
    for (int i = 1; i <= 3; i++) {
      heap.setSlot(nodes[i], 1, nodes[i % 3 + 1]);
      heap.setWord(nodes[i], 0, i);
    }
    ring = heap.globalHandle(nodes[1]);
  }

  @AfterEach
  void close() {
    heap.close();
  }

  private void assertNamed(ThrowingCallable pause, String fault) {
    assertThatThrownBy(pause)
        .isInstanceOf(HeapVerificationException.class)
        .hasMessage("verification failed " + fault);
    assertThatIllegalStateException().isThrownBy(ring::get).withMessageContaining(fault);
  }

  private static Collector fullThatStores(Phase after, long address, long word) {
    return new Meddler(FULL, after, space -> space.memory().store(address, word));
  }

  private static Roots.Pass skipped(Roots.Pass unused) {
    return visitor -> {};
  }

  @Test
  void withNoFaultTheRingSlidesDown() {
    build(new Meddler(FULL, MARK, space -> {}), new Miswired(YOUNG, identity(), identity()));
    assertThat(heap.collect().usedAfterBytes()).isEqualTo(96);
    heap.collectYoung();
    assertThat(heap.verify()).isEqualTo(new LiveSet(3, 96));
  }

  @Test
  void aSkippedBarrier() {
    build(FULL, YOUNG);
    heap.collect();
    heap.allocate(node);
    heap.space().memory().store(5, Slot.reference(128));
    assertNamed(
        heap::collectYoung,
        "before a pause: slot 0 of the old "
            + SECOND
            + " refers to the young Node@128, but its card is clean");
  }

  @Test
  void aCardThatAYoungPauseForgetsToDirtyAgain() {
    build(FULL, new Meddler(YOUNG, POST_EVACUATE, space -> space.cards().clean()));
    heap.collect();
    long young = heap.allocate(node);
    heap.setSlot(ring.get(), 0, young);
    assertNamed(
        heap::collectYoung,
        "after a pause: slot 0 of the old "
            + FIRST
            + " refers to the young Node@256, but its card is clean");
  }

  @Test
  void aCardThatAYoungPauseDoesNotScan() {
    build(FULL, new Meddler(YOUNG, PRE_EVACUATE, space -> space.cards().clean()));
    heap.collect();
    long young = heap.allocate(node);
    heap.setSlot(ring.get(), 0, young);
    assertNamed(
        heap::collectYoung,
        "after a pause: slot 0 of "
            + FIRST
            + " refers to 128 in region 1 (EMPTY), where no object starts");
  }

  @Test
  void anUnadjustedFieldThatDangles() {
    build(fullThatStores(ADJUST_POINTERS, 10, Slot.reference(12)));
    assertNamed(
        heap::collect,
        "after a pause: slot 1 of "
            + SECOND
            + " refers to 12 in region 0 (OLD), where no object starts");
  }

  @Test
  void anUnadjustedFieldThatLandsOnALookalike() {
    build(fullThatStores(ADJUST_POINTERS, 14, Slot.reference(4)));
    assertNamed(heap::collect, "after a pause: slot 1 of " + THIRD + " changed to " + SECOND);
  }

  @Test
  void aLostMark() {
    build(new Miswired(FULL, PlantedFaultsTest::skipped, identity()));
    assertNamed(heap::collect, "after marking: Node@4 (path: handle 0 -> Node@4) is not marked");
  }

  @Test
  void aMarkLostBehindAFieldThatWasNotScanned() {
    build(
        new Miswired(
            FULL,
            pass ->
                visitor -> {
                  heap.space().memory().store(10, Slot.NULL);
                  pass.update(visitor);
                },
            identity()));
    heap.addListener(
        new GcListener() {
          @Override
          public void phaseEnded(PhaseTime time) {
            heap.space().memory().store(10, Slot.reference(12));
          }
        });
    assertNamed(
        heap::collect,
        "after marking: Node@12 (path: handle 0 -> Node@4 slot 1 -> Node@8 slot 1 -> Node@12)"
            + " is not marked");
  }

  @Test
  void aMarkOnGarbage() {
    build(
        new Miswired(
            FULL,
            pass ->
                visitor -> {
                  var unused = visitor.applyAsLong(0);
                  pass.update(visitor);
                },
            identity()));
    assertNamed(heap::collect, "after marking: Node@0 (unreachable) is marked");
  }

  @Test
  void wrongLiveness() {
    build(new Meddler(FULL, MARK, space -> space.regions().get(0).setLiveWords(0)));
    assertNamed(
        heap::collect,
        "after marking: the liveness of region 0 (EDEN) is 0 words, but 12 are reachable");
  }

  @Test
  void aWordThatWasNotCopied() {
    build(fullThatStores(COPY_OBJECTS, 11, 2));
    assertNamed(heap::collect, "after a pause: raw word 0 of " + THIRD + " changed to 0x2");
  }

  @Test
  void aLostIdentityHash() {
    build(fullThatStores(COPY_OBJECTS, 0, Header.of(1, 4, 2)));
    heap.identityHash(ring.get());
    assertNamed(
        heap::collect,
        "after a pause: the header of "
            + FIRST
            + " changed to 0x"
            + Long.toHexString(Header.of(1, 4, 2)));
  }

  @Test
  void aTopThatWasNotLowered() {
    build(new Meddler(FULL, COPY_OBJECTS, space -> space.regions().get(0).setTop(16)));
    assertNamed(heap::collect, "after a pause: Node@12 (unreachable) survived a full collection");
  }

  @Test
  void aRootThatWasNotUpdated() {
    build(
        new Miswired(
            YOUNG,
            pass ->
                visitor ->
                    pass.update(
                        object -> {
                          var unused = visitor.applyAsLong(object);
                          return object;
                        }),
            identity()));
    assertNamed(
        heap::collectYoung,
        "after a pause: handle 0 refers to 4 in region 0 (EMPTY), where no object starts");
  }

  @Test
  void aWeakHandleThatWasNotAdjusted() {
    build(new Miswired(FULL, identity(), PlantedFaultsTest::skipped));
    heap.weakHandle(ring.get());
    assertNamed(heap::collect, "after a pause: weak handle 0 changed to " + SECOND);
  }

  @Test
  void aWeakHandleClearedTooEarly() {
    build(new Miswired(YOUNG, identity(), pass -> visitor -> pass.update(object -> Roots.DEAD)));
    heap.weakHandle(ring.get());
    assertNamed(heap::collectYoung, "after a pause: weak handle 0 changed to null");
  }
}
