package dev.gclab.markcompact;

import static dev.gclab.heap.region.RegionState.EMPTY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.model.ModelObject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlidingTest extends CompactionFixture {
  @Test
  void objectsSlideDownInOrderToTheAddressesPlanned() {
    open(4);
    dead(60);
    ModelObject straddler = live(10);
    dead(3);
    ModelObject neighbour = live(4);
    deadRegions(1);
    ModelObject far = live(200);
    List<ModelObject> objects = List.of(straddler, neighbour, far);
    List<List<Long>> planned =
        after(
            Phases.CALCULATE_ADDRESSES,
            view -> objects.stream().map(object -> view.newAddress(object.address())).toList());

    CompactionReport report = collect();

    assertThat(planned).containsExactly(List.of(0L, 10L, 14L));
    assertThat(objects).extracting(ModelObject::address).containsExactly(0L, 10L, 14L);
    assertThat(report.wordsMoved()).isEqualTo(214);
    assertThat(heap.heap().usedBytes()).isEqualTo(214 * Long.BYTES);
  }

  @Test
  void objectsBelowTheFirstGapAreLeftAlone() {
    open(4);
    live(REGION / 2);
    live(REGION / 2);
    live(100);
    live(5);
    dead(1);
    live(7);

    assertThat(collect().wordsMoved()).isEqualTo(7);
    assertThat(collect().wordsMoved()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void aDenseHeapStaysInPlaceOnAnyNumberOfWorkers(int workers) {
    open(20, new MarkCompact(), workers);
    for (int half = 0; half < 32; half++) {
      live(REGION / 2);
    }

    CompactionReport report = collect();

    assertThat(report.wordsMoved()).isZero();
    assertThat(report.regionTails()).isZero();
  }

  @Test
  void anObjectThatDoesNotFitLeavesATailThatNothingFills() {
    open(5);
    regionWithLive(200);
    regionWithLive(200);
    ModelObject tooLarge = regionWithLive(200);
    ModelObject small = regionWithLive(2);

    CompactionReport report = collect();

    assertThat(tooLarge.address()).isEqualTo(REGION);
    assertThat(small.address()).isEqualTo(REGION + 200);
    assertThat(report.regionTails()).isEqualTo(1);
    assertThat(report.tailWords()).isEqualTo(REGION - 400);
    assertThat(map()).isEqualTo("OO...");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8})
  void eachWorkerLeavesAboutOnePartFilledRegionNearTheBottom(int workers) {
    open(100, new MarkCompact(), workers);
    for (int region = 0; region < 100; region++) {
      regionWithLive(REGION / 4);
    }

    collect();

    assertThat(regions().count(EMPTY)).isBetween(75 - workers, 75);
    assertThat(map()).startsWith("O".repeat(25 - workers)).endsWith(".".repeat(75 - 2 * workers));
  }

  @ParameterizedTest
  @CsvSource({"1, O.......", "2, OO......", "4, OOOO...."})
  void workersGetASliceEachAndTheLastDitchHasOne(int workers, String sliced) {
    open(8, new MarkCompact(), workers);
    for (int region = 0; region < 8; region++) {
      regionWithLive(10);
    }

    heap.collect();
    assertThat(map()).isEqualTo(sliced);
    heap.compact();
    assertThat(map()).isEqualTo("O.......");
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void manyWorkersFitWhatOneWouldAndNoMore(MarkCompact collector, int workers) {
    open(16, collector, workers);
    for (int region = 0; region < 16; region++) {
      regionWithLive(REGION / 8);
    }

    live(14 * REGION);

    assertThat(map()).isEqualTo("OOH" + "c".repeat(13));
    assertThat(causes().contains(Cause.LAST_DITCH)).isEqualTo(workers == 8);
    assertThatThrownBy(() -> live(1)).isInstanceOf(HeapExhaustedException.class);
    assertThat(causes()).endsWith(Cause.ALLOCATION_FAILURE, Cause.LAST_DITCH);
  }
}
