package dev.gclab.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.tiny.Scripted;
import dev.gclab.heap.tiny.TinyFull;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each check of the verifier, set off by damage done through the raw heap. */
class VerifierTest extends SmallHeap {
  private static final long SELF_FORWARDED = Header.selfForwarded(0);

  private HeapSpace space() {
    return heap.space();
  }

  private void poke(long address, long word) {
    space().memory().store(address, word);
  }

  /** Roots a list of nodes linked by slot 1, at addresses 0, 4, 8 and so on. */
  private void list(int length) {
    long last = node(0);
    stack.push(last);
    for (int i = 1; i < length; i++) {
      long next = node(i);
      heap.setSlot(last, 1, next);
      last = next;
    }
  }

  private void assertFault(String fault) {
    assertThatThrownBy(heap::verify)
        .isInstanceOf(HeapVerificationException.class)
        .hasMessage("verification failed on request: " + fault);
    assertThatIllegalStateException().isThrownBy(() -> node(0)).withMessageContaining(fault);
  }

  private void useYoungPauseThat(Runnable damage) {
    use(bare().collector(new Scripted(PauseKind.YOUNG, (space, pause) -> damage.run())).build());
  }

  private void assertPauseFault(String fault) {
    assertThatThrownBy(heap::collectYoung)
        .isInstanceOf(HeapVerificationException.class)
        .hasMessage("verification failed after a pause: " + fault);
  }

  @Test
  void countsWhatStrongRootsReach() {
    assertThat(heap.verify()).isEqualTo(new LiveSet(0, 0));
    list(100);
    heap.weakHandle(node(0));
    stack.push(stack.get(0));
    stack.push(block(300));
    assertThat(heap.verify()).isEqualTo(new LiveSet(101, 700 * 8));
  }

  @Test
  void namesASlotThatLeadsIntoAnObject() {
    list(3);
    poke(9, Slot.reference(1));
    assertFault(
        "slot 0 of Node@8 (path: root stack entry 0 -> Node@0 slot 1 -> Node@4 slot 1 -> Node@8)"
            + " refers to 1 in region 0 (EDEN), where no object starts");
  }

  @Test
  void shortensALongPath() {
    list(20);
    poke(78, 4);
    assertThatThrownBy(heap::verify)
        .hasMessageContaining(
            "slot 1 of Node@76 (path: root stack entry 0 -> 7 more objects -> Node@28 slot 1 -> ");
  }

  @Test
  void findsAPathPastStrangers() {
    stack.push(node(0));
    stack.push(node(1));
    stack.push(node(2));
    heap.setSlot(stack.get(1), 0, node(3));
    poke(14, 4);
    assertFault(
        "slot 1 of Node@12 (path: root stack entry 1 -> Node@4 slot 0 -> Node@12)"
            + " holds 0x4, which is not a value");
  }

  @Test
  void namesAReferencePastTheHeap() {
    list(1);
    poke(1, Slot.reference(REGIONS * REGION_WORDS));
    assertFault(
        "slot 0 of Node@0 (path: root stack entry 0 -> Node@0) holds 0x2001, which is not a value");
  }

  @Test
  void namesARootThatLeadsToAFiller() {
    heap.globalHandle(node(0));
    ObjectLayout.formatFiller(space().memory(), 0, 4);
    assertFault("handle 0 refers to 0 in region 0 (EDEN), where no object starts");
  }

  @Test
  void namesADanglingWeakHandle() {
    heap.weakHandle(node(0));
    space().roots().weak().update(object -> 200);
    assertFault("weak handle 0 refers to 200 in region 1 (EMPTY), where no object starts");
  }

  @Test
  void namesAStoreThatSkippedTheBarrier() {
    list(1);
    heap.collect();
    poke(2, Slot.reference(address(node(1))));
    assertFault(
        "slot 1 of the old Node@0 (path: root stack entry 0 -> Node@0) refers to the young"
            + " Node@128, but its card is clean");
  }

  @Test
  void checksDeadOldObjectsButNotDeadYoungOnes() {
    list(2);
    heap.collect();
    heap.setSlot(stack.get(0), 1, Values.NULL);
    poke(address(node(2)) + 1, 4);
    assertThat(heap.verify().objects()).isEqualTo(1);
    poke(6, 4);
    assertFault("slot 1 of Node@4 (unreachable) holds 0x4, which is not a value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zero", "forwarded", "no such shape", "past the top", "too many slots"})
  void namesAHeaderThatIsNone(String damage) {
    list(2);
    long header =
        switch (damage) {
          case "zero" -> 0;
          case "forwarded" -> Header.of(node.id(), 4, 2) | SELF_FORWARDED;
          case "no such shape" -> Header.of(heap.shapes().count(), 4, 2);
          case "past the top" -> Header.of(node.id(), 5, 2);
          default -> Header.of(node.id(), 4, 4);
        };
    poke(4, header);
    assertFault(
        "region 0 (EDEN) cannot be walked: 0x"
            + Long.toHexString(header)
            + " at 4 is no object's header");
  }

  @Test
  void doesNotReadPastTheHeapForASecondHeaderWord() {
    Region last = space().regions().get(REGIONS - 1);
    space().regions().transition(last, RegionState.EDEN);
    last.setTop(last.end());
    ObjectLayout.formatFiller(space().memory(), last.bottom(), REGION_WORDS - 1);
    assertFault("region 31 (EDEN) cannot be walked: 0x0 at 4095 is no object's header");
  }

  @Test
  void namesAnEmptyRegionInUse() {
    space().regions().get(3).setTop(3 * REGION_WORDS + 5);
    assertFault("region 3 (EMPTY) has 5 words in use");
  }

  @Test
  void namesTrashLeftBehind() {
    space().regions().transition(space().regions().claim(RegionState.OLD), RegionState.TRASH);
    assertFault("region 0 (TRASH) was not recycled");
  }

  @Test
  void namesAStrayContinuation() {
    space().regions().transition(space().regions().get(2), RegionState.HUMONGOUS_CONTINUATION);
    assertFault("region 2 (HUMONGOUS_CONTINUATION) continues no object");
  }

  @Test
  void namesAHumongousObjectWithTheWrongTop() {
    block(200);
    Region last = space().regions().get(REGIONS - 1);
    last.setTop(last.top() - 1);
    assertFault("region 31 (HUMONGOUS_CONTINUATION) does not match the humongous Words@3840");
  }

  @Test
  void namesAHumongousObjectThatLostARegion() {
    block(256);
    Region last = space().regions().get(REGIONS - 1);
    space().regions().reclaim(last);
    space().regions().transition(last, RegionState.OLD);
    last.setTop(last.end());
    assertFault("region 31 (OLD) does not match the humongous Words@3840");
  }

  @Test
  void namesAHumongousObjectInARegularRegion() {
    block(40);
    block(40);
    poke(1, 80);
    assertFault("Words@0 is humongous but lies in region 0 (EDEN)");
  }

  @ParameterizedTest
  @CsvSource({"124, 128", "129, 192"})
  void namesABlockOffsetBelowItsRegionOrInsideAnObject(long start, long card) {
    list(64);
    heap.collect();
    space().blockOffsets().record(start, card + 1);
    assertFault(
        "the block offset of the card at %d in region 1 (OLD) is %d, where no block starts"
            .formatted(card, start));
  }

  @Test
  void namesTheBlockOffsetOfAHumongousObject() {
    block(200);
    space().blockOffsets().record(4000, 4040);
    assertFault(
        "the block offset of the card at 4032 in region 31 (HUMONGOUS_CONTINUATION) is 4000,"
            + " where no block starts");
  }

  @Test
  void runsBeforeAPause() {
    list(1);
    poke(1, 4);
    assertThatThrownBy(heap::collect)
        .hasMessageStartingWith("verification failed before a pause: slot 0 of Node@0");
    assertThat(pauses).isEmpty();
  }

  @Test
  void runsInPausesOnlyIfAsked() {
    use(
        bare()
            .verify(false)
            .collector(
                new Scripted(
                    PauseKind.FULL, (space, pause) -> pause.verifyMarking(object -> false)))
            .build());
    list(1);
    poke(1, 4);
    assertThat(heap.collect().usedAfterBytes()).isEqualTo(32);
  }

  @Test
  void namesASlotThatNowLeadsToALookalike() {
    useYoungPauseThat(() -> poke(9, Slot.reference(4)));
    list(3);
    heap.setSlot(heap.getSlot(heap.getSlot(stack.get(0), 1), 1), 0, stack.get(0));
    assertPauseFault(
        "slot 0 of Node@8 (path: root stack entry 0 -> Node@0 slot 1 -> Node@4 slot 1 -> Node@8)"
            + " changed to Node@4 (path: root stack entry 0 -> Node@0 slot 1 -> Node@4)");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 30, slot 0 of %s changed to the small integer 7",
    "2, 0, slot 1 of %s changed to null",
    "3, 255, raw word 0 of %s changed to 0xff",
    "0, 549756862736, the header of %s changed to 0x8000100110"
  })
  void namesTheWordThatAPauseChanged(int address, long word, String fault) {
    useYoungPauseThat(() -> poke(address, word));
    list(2);
    assertPauseFault(fault.formatted("Node@0 (path: root stack entry 0 -> Node@0)"));
  }

  @Test
  void namesAnElementOfABigArray() {
    useYoungPauseThat(() -> poke(24 * REGION_WORDS + 2 + 777, 1));
    stack.push(block(1000));
    assertPauseFault(
        "raw word 777 of Words@3072 (path: root stack entry 0 -> Words@3072) changed to 0x1");
  }

  @Test
  void noticesTwoWordsSwapped() {
    useYoungPauseThat(
        () -> {
          poke(1, Slot.reference(4));
          poke(2, Slot.NULL);
        });
    list(2);
    assertPauseFault("several words of Node@0 (path: root stack entry 0 -> Node@0) changed");
  }

  @Test
  void namesARootThatAPauseCleared() {
    useYoungPauseThat(
        () -> space().roots().strong().update(object -> object == 4 ? Roots.DEAD : object));
    stack.push(node(0));
    stack.push(node(1));
    assertPauseFault("root stack entry 1 changed to null");
  }

  @Test
  void namesAWeakHandleClearedWhileItsObjectLives() {
    useYoungPauseThat(() -> space().roots().weak().update(object -> Roots.DEAD));
    list(1);
    heap.weakHandle(node(1));
    heap.weakHandle(stack.get(0));
    assertPauseFault("weak handle 1 changed to null");
  }

  @Test
  void noticesSeveralRootsChanged() {
    useYoungPauseThat(() -> space().roots().weak().update(object -> 4 - object));
    list(2);
    heap.weakHandle(stack.get(0));
    heap.weakHandle(heap.getSlot(stack.get(0), 1));
    assertPauseFault("more than one weak handle changed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | 0 | after marking: Node@0 (path: root stack entry 0 -> Node@0) is not marked",
        "8 | 0 | after marking: Node@8 (unreachable) is marked",
        "-1 | 1 | after marking: the liveness of region 0 (EDEN) is 9 words, but 8 are reachable",
        "-1 | 0 | after a pause: Node@8 (unreachable) survived a full collection"
      })
  void checksAFullCollectorsMarksLivenessAndResult(long flipped, long extraWords, String fault) {
    use(
        bare()
            .collector(
                new Scripted(
                    PauseKind.FULL,
                    (space, pause) -> {
                      Set<Long> live = new HashSet<>();
                      TinyFull.mark(space, live);
                      Region first = space.regions().get(0);
                      first.setLiveWords(first.liveWords() + extraWords);
                      pause.verifyMarking(object -> live.contains(object) != (object == flipped));
                    }))
            .build());
    list(2);
    node(2);
    assertThatThrownBy(heap::collect).hasMessage("verification failed " + fault);
  }
}
