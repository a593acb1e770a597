package dev.gclab.it;

import static dev.gclab.heap.Shape.Kind.BYTE_ARRAY;
import static dev.gclab.heap.Shape.Kind.REFERENCE_ARRAY;
import static dev.gclab.heap.Shape.Kind.WORD_ARRAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelChecker;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.model.ModelRoot;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.markcompact.MarkCompact;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The smallest and fullest heaps, and objects on every boundary, one word either way. */
class EdgesTest {
  private static final int REGION = 256;

  /** A mark-bit cell, and a card. */
  private static final int CELL = 64;

  static List<Arguments> setups() {
    return Stream.of(Wiring.values())
        .flatMap(wiring -> Stream.of(1, 2, 8).map(workers -> Arguments.of(wiring, workers)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("setups")
  void anEmptyHeapStaysEmpty(Wiring wiring, int workers) {
    try (MirroredHeap heap = open(wiring, workers, 4)) {
      heap.handle(null);
      heap.weakHandle(7L);

      pauseInEveryWay(heap, wiring);

      assertThat(heap.heap().usedBytes()).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  void aHeapWhoseEveryWordIsLiveLosesNone(Wiring wiring, int workers) {
    try (MirroredHeap heap = open(wiring, workers, 8)) {
      ModelRoot list = heap.handle(null);
      try (NoPauseScope scope = heap.heap().forbidPauses()) {
        for (int node = 0; node < 8 * REGION / 4; node++) {
          list.set(heap.record(1, 2, list.get()));
        }
      }

      pauseInEveryWay(heap, wiring);

      assertThatThrownBy(() -> heap.record(0, 0)).isInstanceOf(HeapExhaustedException.class);
      assertThat(heap.heap().verify().bytes()).isEqualTo(heap.heap().info().capacityBytes());
    }
  }

  @ParameterizedTest
  @EnumSource
  void objectsMayStartAndEndAtAnyBoundary(Wiring wiring) {
    List<Integer> offsets = around(CELL, REGION - CELL, REGION);
    List<Integer> sizes = around(2, 34, CELL, REGION / 2, REGION, 2 * REGION);
    for (int offset : offsets) {
      for (int size : sizes) {
        try (MirroredHeap heap = open(wiring, 2, 16)) {
          pad(heap, offset);
          ModelObject object = heap.keep(heap.recordOfSize(size));
          ModelObject neighbour = heap.keep(heap.record(1, 0, object));

          pauseInEveryWay(heap, wiring);

          assertThat(heap.heap().getSlot(neighbour.reference(), 0)).isEqualTo(object.reference());
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"YOUNG_ALONE", "BOTH"})
  void eachSlotOfTheOldGenerationIsRemembered(Wiring wiring) {
    try (MirroredHeap heap = open(wiring, 2, 32)) {
      List<Integer> lengths = List.of(CELL - 3, CELL - 2, CELL - 1, 1, 30, 31, 2 * REGION - 1);
      List<ModelObject> arrays =
          lengths.stream().map(length -> heap.keep(heap.array(REFERENCE_ARRAY, length))).toList();
      pauseInEveryWay(heap, wiring);

      for (ModelObject array : arrays) {
        for (int slot = 0; slot < heap.heap().length(array.reference()); slot++) {
          heap.setSlot(array, slot, heap.record(0, 1));
          EvacuationReport report =
              heap.collectYoung().report(EvacuationReport.class).orElseThrow();
          assertThat(report.survivingObjects()).isEqualTo(1);
          heap.setSlot(array, slot, null);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"-1, EDEN", "0, EDEN", "1, HUMONGOUS_START"})
  void onlyMoreThanHalfARegionIsHumongous(int excess, RegionState state) {
    try (MirroredHeap heap = open(Wiring.BOTH, 2, 8)) {
      ModelObject object = heap.keep(heap.recordOfSize(REGION / 2 + excess));
      Regions regions = heap.heap().space().regions();
      assertThat(regions.containing(object.address()).state()).isEqualTo(state);

      pauseInEveryWay(heap, Wiring.BOTH);

      assertThat(regions.containing(object.address()).state().isHumongous()).isEqualTo(excess > 0);
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  void oneObjectMayTakeTheWholeHeapButNoMore(Wiring wiring, int workers) {
    try (MirroredHeap heap = open(wiring, workers, 4)) {
      heap.record(1, 1);
      assertThatThrownBy(() -> heap.recordOfSize(4 * REGION + 1))
          .isInstanceOf(HeapExhaustedException.class);
      ModelObject object = heap.keep(heap.recordOfSize(4 * REGION));
      heap.setSlot(object, 0, object);

      pauseInEveryWay(heap, wiring);

      assertThat(object.address()).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  void zeroLengthArraysKeepTheirIdentity(Wiring wiring, int workers) {
    try (MirroredHeap heap = open(wiring, workers, 16)) {
      for (int i = 0; i < REGION; i++) {
        heap.record(0, 0);
        heap.hash(
            heap.keep(heap.array(List.of(REFERENCE_ARRAY, WORD_ARRAY, BYTE_ARRAY).get(i % 3), 0)));
        heap.keep(heap.record(0, 0));
      }

      pauseInEveryWay(heap, wiring);

      assertThat(heap.heap().verify()).isEqualTo(new LiveSet(2 * REGION, 2 * REGION * Long.BYTES));
    }
  }

  @ParameterizedTest
  @EnumSource
  void thereMayBeFarMoreWorkersThanRegions(Wiring wiring) {
    for (int regions = 1; regions <= 3; regions++) {
      HeapBuilder heap = settings(wiring, 32, regions);

      assertThat(ModelChecker.run(regions, heap, 15).objectsCompared()).isPositive();
    }
  }

  private static List<Integer> around(int... boundaries) {
    return Arrays.stream(boundaries)
        .flatMap(at -> IntStream.of(at - 1, at, at + 1))
        .boxed()
        .toList();
  }

  /** Fills eden's first words with one-word objects, of which the first lives. */
  private static void pad(MirroredHeap heap, int words) {
    heap.keep(heap.record(0, 0));
    for (int word = 1; word < words; word++) {
      heap.record(0, 0);
    }
  }

  /** Copies what lives, promotes it and compacts it, as far as the heap has collectors to. */
  private static void pauseInEveryWay(MirroredHeap heap, Wiring wiring) {
    if (wiring != Wiring.FULL_ALONE) {
      heap.collectYoung();
      heap.collectYoung();
    }
    if (wiring != Wiring.YOUNG_ALONE) {
      heap.collect();
      heap.compact();
    }
  }

  private static MirroredHeap open(Wiring wiring, int workers, int regions) {
    return new MirroredHeap(settings(wiring, workers, regions));
  }

  private static HeapBuilder settings(Wiring wiring, int workers, int regions) {
    HeapBuilder heap =
        Heap.builder((long) regions * REGION * Long.BYTES)
            .regionBytes(REGION * Long.BYTES)
            .workers(workers)
            .verify(true);
    return wiring.plugInto(heap, new MarkCompact(), Wiring.promotingEarly());
  }
}
