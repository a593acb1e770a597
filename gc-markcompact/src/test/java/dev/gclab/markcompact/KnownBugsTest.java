package dev.gclab.markcompact;

import static dev.gclab.heap.Shape.Kind.REFERENCE_ARRAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelObject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Bugs that other compacting collectors have had. Two more cannot arise here: JDK-8389988 needs
 * pinning, and JDK-8257701 a class that is itself collected. Pharo's dead run of over 2 GiB is
 * among the soak tests.
 */
class KnownBugsTest extends CompactionFixture {
  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void jdk8360288_aDeadHumongousObjectIsReclaimedWithoutItsSize(
      MarkCompact collector, int workers) {
    heap = new MirroredHeap(settings(6, collector, workers).verify(false));
    live(REGION);
    smash(dead(2 * REGION + 1));

    heap.collect();

    assertThat(map()).isEqualTo(".....H");
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void jdk8279241_liveDataHighInTheHeapSlidesLow(MarkCompact collector, int workers) {
    open(32, collector, workers);
    deadRegions(24);
    for (int half = 0; half < 16; half++) {
      live(REGION / 2);
    }

    live(24 * REGION);

    assertThat(map()).isEqualTo("O".repeat(8) + "H" + "c".repeat(23));
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void jdk8267703_oneRegionNearTheTopMakesWayForAHugeArray(MarkCompact collector, int workers) {
    open(32, collector, workers);
    deadRegions(30);
    ModelObject survivor = live(10);

    live(31 * REGION);

    assertThat(survivor.address()).isZero();
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void jdk8191565_gapsBetweenHumongousObjectsAreJoined(MarkCompact collector, int workers) {
    open(24, collector, workers);
    for (int pair = 0; pair < 6; pair++) {
      dead(2 * REGION);
      live(REGION + 1);
    }

    live(12 * REGION);

    assertThat(map()).isEqualTo("H" + "c".repeat(11) + "Hc".repeat(6));
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void jdk8265259_deadObjectsAmongLiveOnesAreNeverSized(MarkCompact collector, int workers) {
    heap = new MirroredHeap(settings(8, collector, workers).verify(false));
    for (int pair = 0; pair < 40; pair++) {
      live(50);
      smash(dead(1 + pair % 7));
    }

    heap.collect();

    assertThat(heap.heap().verify().objects()).isEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource({"-1, 1", "0, 0", "1, 111"})
  void jdk8339162_liveWordsMayEndOnARegionBoundary(int excess, int tailWords) {
    open(5);
    regionWithLive(201);
    regionWithLive(200);
    ModelObject last = regionWithLive(111 + excess);
    ModelObject next = regionWithLive(5);

    CompactionReport report = collect();

    assertThat(last.address()).isEqualTo(excess > 0 ? REGION : 401);
    assertThat(next.address()).isEqualTo(excess > 0 ? REGION + 112 : REGION);
    assertThat(report.tailWords()).isEqualTo(tailWords);
    assertThat(report.regionTails()).isEqualTo(Math.abs(excess));
  }

  @Test
  void jdk8261251_aHumongousMoveCopiesOnlyTheObject() {
    open(4);
    dead(2 * REGION);
    ModelObject object = live(REGION + 3);
    long pastTheCopy = 3 * REGION + 3;
    memory().store(pastTheCopy, 42);

    CompactionReport report = reportOf(heap.compact());

    assertThat(object.address()).isEqualTo(2 * REGION);
    assertThat(report.wordsMoved()).isEqualTo(REGION + 3);
    assertThat(memory().load(pastTheCopy)).isEqualTo(42);
  }

  /** A root forwarded twice would land on the object before its own. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void mmtkOpenjdk358_eachRootIsForwardedOnce(int workers) {
    open(2, new MarkCompact(), workers);
    dead(2);
    List<ModelObject> objects = List.of(live(2), live(2), live(2));
    for (int root = 0; root < 10_000; root++) {
      heap.keep(objects.get(root % 3));
      heap.handle(objects.get(root % 3));
      heap.weakHandle(objects.get(root % 3));
    }

    heap.collect();

    assertThat(objects).extracting(ModelObject::address).containsExactly(0L, 2L, 4L);
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void mmtkCore944_aLargeObjectThatStaysIsAdjustedEveryTime(MarkCompact collector, int workers) {
    open(6, collector, workers);
    ModelObject array = heap.keep(heap.array(REFERENCE_ARRAY, REGION + 10));
    for (int pause = 0; pause < 3; pause++) {
      dead(9);
      ModelObject element = dead(2);
      long before = element.address();
      heap.setSlot(array, REGION + pause, element);

      assertThat(collect().humongousMoves()).isZero();
      assertThat(element.address()).isLessThan(before);
    }
  }
}
