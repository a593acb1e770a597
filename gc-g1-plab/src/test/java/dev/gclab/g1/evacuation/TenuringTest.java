package dev.gclab.g1.evacuation;

import static dev.gclab.g1.plab.Destination.OLD;
import static dev.gclab.g1.plab.Destination.YOUNG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.gclab.g1.evacuation.PlabTrace.Action;
import dev.gclab.g1.evacuation.PlabTrace.Event;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.region.RegionState;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TenuringTest extends EvacuationFixture {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 15})
  void anObjectAgesUpToTheThresholdAndIsThenPromoted(int threshold) {
    open(threshold);
    ModelObject object = live(4);
    heap.hash(object);
    for (int age = 1; age <= threshold; age++) {
      assertThat(collect().copiedWords(YOUNG)).isEqualTo(4);
      assertThat(placeOf(object)).isEqualTo(RegionState.SURVIVOR);
      assertThat(ageOf(object)).isEqualTo(age);
    }

    assertThat(collect().copiedWords(OLD)).isEqualTo(4);
    assertThat(placeOf(object)).isEqualTo(RegionState.OLD);
    assertThat(collect().survivingObjects()).isZero();
  }

  @Test
  void aThresholdOfSixteenNeverPromotesAndTheAgeStopsAtFifteen() {
    open(16);
    ModelObject object = live(4);
    for (int pause = 0; pause < 20; pause++) {
      assertThat(collect().nextTenuringThreshold()).isEqualTo(16);
    }

    assertThat(placeOf(object)).isEqualTo(RegionState.SURVIVOR);
    assertThat(ageOf(object)).isEqualTo(15);
  }

  @ParameterizedTest
  @CsvSource({"0, 15", "1, 1"})
  void theThresholdDropsOnlyAboveTheDesiredSize(int excess, int threshold) {
    open(15);
    live(REGION / 16 - 1, 16);
    live(16 + excess);

    assertThat(collect().nextTenuringThreshold()).isEqualTo(threshold);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 15})
  void theThresholdIsTheFirstAgeThatAddsUpToTooMuchAndThenRecovers(int age) {
    open(16);
    List<ModelObject> older = live(60, 10);
    for (int pause = 1; pause < age; pause++) {
      assertThat(collect().nextTenuringThreshold()).isEqualTo(16);
    }
    List<ModelObject> younger = live(60, 10);
    assertThat(collect().nextTenuringThreshold()).isEqualTo(age);

    assertThat(collect().nextTenuringThreshold()).isEqualTo(16);
    assertThat(older).extracting(this::placeOf).containsOnly(RegionState.OLD);
    assertThat(younger).extracting(this::placeOf).containsOnly(RegionState.SURVIVOR);
  }

  @ParameterizedTest
  @CsvSource({"16, 8, 2", "17, 8, 3", "1, 8, 1", "6, 1, 6"})
  void theSurvivorsGetTheYoungSizeOverTheRatioRoundedUp(int young, int ratio, int regions) {
    open(
        settings(
            32, young, new G1Evacuation(PlabFlags.DEFAULTS, new TenuringFlags(15, ratio, 50))));

    assertThat(collect().maxSurvivorRegions()).isEqualTo(regions);
  }

  @Test
  void whatOverflowsTheSurvivorRegionsIsPromotedWithoutAskingAgain() {
    open(15);
    live(500, 10);

    Pause pause = heap.collectYoung();

    EvacuationReport report = reportOf(pause);
    assertThat(report.after()).isEqualTo(new RegionCounts(0, 2, 3, 0));
    assertThat(report.copiedWords(YOUNG)).isBetween(2L * REGION - 50, 2L * REGION);
    assertThat(report.copiedWords(YOUNG) + report.copiedWords(OLD)).isEqualTo(5000);
    assertThat(report.failedRegions()).isZero();
    assertThat(pause.report(PlabTrace.class).orElseThrow().events())
        .filteredOn(event -> event.address() < 0)
        .extracting(Event::destination, Event::action, Event::words)
        .containsExactly(tuple(YOUNG, Action.REFILL, 0L), tuple(YOUNG, Action.DIRECT, 0L));
  }

  @Test
  void oneLargeObjectThatOverflowsDoesNotPromoteTheSmallOnes() {
    open(settings(16, 8, promotingAt(15)));
    live(2);
    ModelObject fits = live(REGION / 2);
    ModelObject overflows = live(REGION / 2);
    ModelObject small = live(2);

    collect();

    assertThat(List.of(fits, overflows, small))
        .extracting(this::placeOf)
        .containsExactly(RegionState.SURVIVOR, RegionState.OLD, RegionState.SURVIVOR);
  }

  @ParameterizedTest
  @CsvSource({
    "-1, 8, 50, MaxTenuringThreshold",
    "17, 8, 50, MaxTenuringThreshold",
    "15, 0, 50, SurvivorRatio",
    "15, 8, -1, TargetSurvivorRatio",
    "15, 8, 101, TargetSurvivorRatio"
  })
  void aBadFlagIsRefusedByName(int threshold, int ratio, int target, String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new TenuringFlags(threshold, ratio, target))
        .withMessageStartingWith(name);
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "100, 15"})
  void theTargetRatioSetsTheDesiredSize(int target, int threshold) {
    open(settings(32, 16, new G1Evacuation(PlabFlags.DEFAULTS, new TenuringFlags(15, 8, target))));
    live(150, 10);

    assertThat(collect().nextTenuringThreshold()).isEqualTo(threshold);
  }
}
