package dev.gclab.g1.evacuation;

import static dev.gclab.g1.plab.Destination.OLD;
import static dev.gclab.g1.plab.Destination.YOUNG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.g1.plab.Boost;
import dev.gclab.g1.plab.Boosting;
import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.g1.plab.PlabStats;
import dev.gclab.g1.plab.RegionStats;
import dev.gclab.heap.HeapExhaustedException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HotSpot's three tests in {@code gc/g1/plab}, with exact figures, and one for boosting. */
class UpstreamPlabTest extends EvacuationFixture {
  private static final int WORDS = 24_000;

  @ParameterizedTest
  @CsvSource({"1, 1, 10", "4, 1, 10", "1, 0, 10", "4, 0, 10", "1, 1, 400", "4, 0, 400"})
  void testPlabPromotion_smallObjectsGoThroughPlabsAndLargeOnesAroundThem(
      int workers, int threshold, int size) {
    PlabFlags flags =
        PlabFlags.builder().resizePlab(false).youngPlabSize(300).oldPlabSize(300).build();
    G1Evacuation collector = new G1Evacuation(flags, new TenuringFlags(threshold, 1, 50));
    open(settings(256, 128, collector).workers(workers));
    for (int i = 0; i < WORDS / size; i++) {
      live(size);
      dead(size);
    }

    for (Destination destination : threshold == 0 ? List.of(OLD) : List.of(YOUNG, OLD)) {
      EvacuationReport report = collect();
      PlabStats stats = report.plabs().of(destination).plabs();
      assertThat(stats.usedWords()).isEqualTo(size < 300 ? WORDS : 0);
      assertThat(stats.directAllocatedWords() - stats.undoWasteWords())
          .isEqualTo(size < 300 ? 0 : WORDS);
      assertThat(report.copiedWords(destination == OLD ? YOUNG : OLD)).isZero();
    }
  }

  @Test
  void testPlabPromotion_deadObjectsAreNotCopied() {
    open(15);
    for (int i = 0; i < 1000; i++) {
      dead(10);
    }

    EvacuationReport report = collect();

    assertThat(report.plabs().young().plabs().allocatedWords()).isZero();
    assertThat(report.plabs().old().plabs().allocatedWords()).isZero();
    assertThat(heap.heap().usedBytes()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void testPlabResize_theSizeFollowsWhatSurvives(int workers) {
    G1Evacuation collector = new G1Evacuation(PlabFlags.DEFAULTS, new TenuringFlags(15, 1, 100));
    open(settings(256, 128, collector).workers(workers));

    List<Long> shrinking = Stream.of(2400, 1800, 1200, 600, 300).map(this::sizeAfter).toList();
    List<Long> growing = Stream.of(900, 1500, 2100, 2700).map(this::sizeAfter).toList();

    assertThat(shrinking).isSortedAccordingTo((a, b) -> Long.compare(b, a)).doesNotHaveDuplicates();
    assertThat(growing).isSorted().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void testPlabEvacuationFailure_onlyOldBooksFailuresAndOnlyWhenThereAreSome(int workers) {
    open(settings(32, 16, promotingAt(15)).workers(workers));
    assertThatThrownBy(() -> live(32 * REGION, 10)).isInstanceOf(HeapExhaustedException.class);

    List<EvacuationReport> reports =
        heap.coverage().pauses().stream().map(EvacuationFixture::reportOf).toList();
    assertThat(reports).extracting(report -> report.failedRegions() > 0).contains(true, false);
    for (EvacuationReport report : reports) {
      RegionStats young = report.plabs().young().regions();
      RegionStats old = report.plabs().old().regions();
      assertThat(List.of(young.failureUsedWords(), young.failureWastedWords())).containsOnly(0L);
      assertThat(List.of(old.failureUsedWords() > 0, old.failureWastedWords() > 0))
          .containsOnly(report.failedRegions() > 0);
      assertThat(old.failureUsedWords() + old.failureWastedWords())
          .isEqualTo((long) report.failedRegions() * REGION);
    }
  }

  @Test
  void aSpikeAfterIdlePausesNeedsFarFewerRefillsWithBoosting() {
    Boost without = spike(Boosting.OFF);
    Boost with = spike(Boosting.TOLERATED);

    assertThat(List.of(without.startWords(), without.finalWords())).containsOnly(258L);
    assertThat(without.refills()).isBetween(200L, 210L);
    assertThat(with.finalWords()).isEqualTo(258L << ((with.refills() - 1) / 8));
    assertThat(with.refills()).isBetween(33L, 40L);
  }

  private long sizeAfter(int survivors) {
    heap.dropRoots();
    live(survivors, 10);
    return collect().plabs().young().sizing().orElseThrow().actualWords();
  }

  private Boost spike(Boosting boosting) {
    close();
    G1Evacuation collector =
        new G1Evacuation(
            PlabFlags.builder().boosting(boosting).build(), new TenuringFlags(0, 8, 50));
    open(settings(256, 128, collector).regionBytes(16 * REGION * Long.BYTES));
    collect();
    live(3200, 16);
    return collect().plabs().old().boosts().get(0);
  }
}
