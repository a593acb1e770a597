package dev.gclab.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The verifier names faults in weak slots and ephemerons. */
class WeakVerifierTest extends SmallHeap {
  // Where the pauses below find the three objects, and the ephemeron's slots.
  private static final long KEY = 0;
  private static final long VALUE = 4;
  private static final long KEY_SLOT = 9;
  private static final long VALUE_SLOT = 10;

  private record Faulty(PauseKind kind, boolean clearsWeakSlots, Consumer<HeapSpace> damage)
      implements Collector {
    @Override
    public Driver attachTo(HeapSpace space) {
      return pause -> damage.accept(space);
    }
  }

  /** Roots an ephemeron, and perhaps its key. */
  private void ephemeronUnder(PauseKind kind, boolean keyLives, Consumer<HeapSpace> damage) {
    use(bare().collector(new Faulty(kind, true, damage)).build());
    long key = node(1);
    stack.push(heap.ephemerons().allocate(key, node(2)));
    stack.push(keyLives ? key : Values.NULL);
  }

  private static void clear(HeapSpace space, long... slots) {
    for (long slot : slots) {
      space.memory().store(slot, Slot.NULL);
    }
  }

  private void assertFault(Runnable action, String... parts) {
    assertThatThrownBy(action::run)
        .isInstanceOf(HeapVerificationException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void countsAValueOnlyWhileItsKeyIsReachable() {
    ephemeronUnder(PauseKind.YOUNG, true, space -> {});
    assertThat(heap.verify().objects()).isEqualTo(3);
    stack.pop();
    assertThat(heap.verify().objects()).isEqualTo(1);
  }

  @Test
  void namesAWeakSlotClearedWhileItsReferentLives() {
    use(bare().collector(new Faulty(PauseKind.YOUNG, true, space -> clear(space, 5))).build());
    stack.push(node(1));
    stack.push(heap.weakReferences().allocate(stack.get(0)));
    assertFault(heap::collectYoung, "slot 0 of weak reference@4", "changed to null");
  }

  @Test
  void namesAWeakSlotClearedByACollectorThatDoesNotSayItClearsThem() {
    use(bare().collector(new Faulty(PauseKind.YOUNG, false, space -> clear(space, 5))).build());
    stack.push(heap.weakReferences().allocate(node(1)));
    assertFault(heap::collectYoung, "slot 0 of weak reference@4", "changed to null");
  }

  @Test
  void namesAWeakSlotLeftDangling() {
    ephemeronUnder(
        PauseKind.YOUNG, false, space -> ObjectLayout.formatFiller(space.memory(), KEY, 4));
    assertFault(heap::collectYoung, "slot 0 of ephemeron@8", "where no object starts");
  }

  @Test
  void namesTheValueOfALiveKeyThatWasCleared() {
    ephemeronUnder(PauseKind.YOUNG, true, space -> clear(space, VALUE_SLOT));
    assertFault(heap::collectYoung, "slot 1 of ephemeron@8", "changed to null");
  }

  @Test
  void namesTheValueOfALiveKeyThatWasFreed() {
    ephemeronUnder(
        PauseKind.YOUNG, true, space -> ObjectLayout.formatFiller(space.memory(), VALUE, 4));
    assertFault(heap::collectYoung, "slot 1 of ephemeron@8", "where no object starts");
  }

  @Test
  void namesAValueThatOutlivesItsClearedKey() {
    ephemeronUnder(PauseKind.YOUNG, false, space -> clear(space, KEY_SLOT));
    assertFault(heap::collectYoung, "slot 1 of ephemeron@8", "changed to Node@4");
  }

  @Test
  void namesADeadKeyThatAFullPauseKept() {
    ephemeronUnder(PauseKind.FULL, false, space -> {});
    assertFault(heap::collect, "Node@0 (unreachable) survived a full collection");
  }

  @Test
  void acceptsADeadKeyClearedWithItsValue() {
    ephemeronUnder(PauseKind.YOUNG, false, space -> clear(space, KEY_SLOT, VALUE_SLOT));
    heap.collectYoung();
    assertThat(heap.ephemerons().key(stack.get(0))).isEqualTo(Values.NULL);
  }

  @Test
  void findsAPathThroughAnEphemeron() {
    ephemeronUnder(PauseKind.YOUNG, true, space -> space.memory().store(VALUE + 1, 4));
    assertFault(heap::collectYoung, "root stack entry 0 -> ephemeron@8 slot 1 -> Node@4");
  }

  @Test
  void namesAReferenceWithStrayBitsAboveItsAddress() {
    ephemeronUnder(
        PauseKind.YOUNG,
        true,
        space -> space.memory().store(KEY + 1, 1L << 32 | Slot.reference(VALUE)));
    assertFault(heap::collectYoung, "slot 0 of Node@0", "0x100000009, which is not a value");
  }
}
