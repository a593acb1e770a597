package dev.gclab.g1.evacuation;

import static dev.gclab.heap.Shape.Kind.REFERENCE_ARRAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.model.ModelRoot;
import dev.gclab.heap.region.RegionState;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a young pause reads of the old generation, and what it remembers for the next. */
class HeapRootsTest extends EvacuationFixture {
  @Test
  void aCardStaysDirtyUntilItsYoungObjectIsPromoted() {
    open(1);
    ModelObject holder = live(2);
    collect();
    collect();
    heap.setSlot(holder, 0, dead(3));

    assertThat(List.of(collect(), collect(), collect()))
        .extracting(EvacuationReport::dirtyCards, EvacuationReport::survivingObjects)
        .containsExactly(tuple(1L, 1L), tuple(1L, 1L), tuple(0L, 0L));
  }

  @Test
  void promotingAnObjectRemembersItsYoungerChild() {
    open(1);
    ModelObject parent = live(2);
    collect();
    ModelObject child = dead(3);
    heap.setSlot(parent, 0, child);

    assertThat(collect().dirtyCards()).isZero();
    assertThat(placeOf(parent)).isEqualTo(RegionState.OLD);
    assertThat(placeOf(child)).isEqualTo(RegionState.SURVIVOR);
    assertThat(collect().dirtyCards()).isEqualTo(1);
  }

  @Test
  void aBulkCopyDirtiesTheCardsThatGetYoungReferences() {
    open(15);
    ModelObject old = heap.keep(heap.array(REFERENCE_ARRAY, 2 * REGION));
    ModelObject young = heap.array(REFERENCE_ARRAY, 4 * CARD);
    heap.setSlot(young, 0, dead(2));
    heap.setSlot(young, 4 * CARD - 1, dead(2));
    heap.copy(young, 0, old, REGION - 2 * CARD, 4 * CARD);

    EvacuationReport report = collect();

    assertThat(report.dirtyCards()).isEqualTo(2);
    assertThat(report.survivingObjects()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void everySlotOfAWhollyDirtyArrayIsScanned(int workers) {
    // Regions large enough that their runs of dirty cards are cut up.
    open(settings(256, 128, promotingAt(15)).regionBytes(4 * REGION * Long.BYTES).workers(workers));
    int length = 40 * REGION + 7;
    ModelObject array = heap.keep(heap.array(REFERENCE_ARRAY, length));
    for (int i = 0; i < length; i++) {
      heap.setSlot(array, i, heap.record(0, 1));
    }

    EvacuationReport report = collect();

    assertThat(report.dirtyCards()).isEqualTo(40 * REGION / CARD + 1);
    assertThat(report.survivingObjects()).isEqualTo(length);
  }

  @Test
  void aDeadOldObjectStillKeepsItsYoungOneAlive() {
    open(15);
    ModelObject old = dead(REGION);
    ModelRoot weakToOld = heap.weakHandle(old);
    ModelObject young = dead(2);
    heap.setSlot(old, 0, young);
    ModelRoot weakToYoung = heap.weakHandle(young);
    ModelRoot weakToGarbage = heap.weakHandle(dead(2));

    collect();

    assertThat(List.of(weakToOld, weakToYoung, weakToGarbage))
        .extracting(ModelRoot::get)
        .containsExactly(old, young, null);
  }

  @Test
  void slotsOnCleanCardsAreNotRead() {
    open(settings(64, 16, promotingAt(15)).verify(false));
    ModelObject big = heap.array(REFERENCE_ARRAY, REGION);
    ModelObject unseen = dead(2);
    // Behind the barrier's back, so only a pause that reads too much finds the object.
    long planted = Slot.reference(unseen.address());
    space().memory().fill(big.address() + 2, big.address() + 3 * CARD, planted);
    space().memory().fill(big.address() + 4 * CARD, big.address() + REGION, planted);
    heap.setSlot(big, 3 * CARD, dead(2));

    assertThat(collect().survivingObjects()).isEqualTo(1);
  }

  @Test
  void untouchedOldObjectsAreNotEvenSized() {
    open(settings(64, 16, promotingAt(0)).verify(false));
    List<ModelObject> old = live(1000, 8);
    collect();
    heap.dropRoots();
    ModelObject touched = heap.keep(old.get(500));
    heap.setSlot(touched, 0, dead(2));
    for (ModelObject object : old) {
      if (Math.abs(object.address() - touched.address()) > 2 * CARD) {
        space().memory().fill(object.address(), object.address() + 8, -1);
      }
    }

    EvacuationReport report = collect();

    assertThat(report.dirtyCards()).isEqualTo(1);
    assertThat(report.survivingObjects()).isEqualTo(1);
  }

  /** An array of nulls yields no tasks but its own chunks. */
  @Test
  void aBigArrayIsSharedAmongWorkers() {
    HeapBuilder settings = Heap.builder(64 << 20).regionBytes(16 << 20).workers(2);
    try (Heap big = settings.collector(promotingAt(16)).build()) {
      big.globalHandle(big.allocateArray(big.shapes().referenceArray("array"), 1_000_000));
      long steals = 0;
      for (int pause = 0; pause < 10_000 && steals == 0; pause++) {
        steals = reportOf(big.collectYoung()).steals();
      }

      assertThat(steals).isPositive();
    }
  }
}
