package dev.gclab.heap.region;

import static dev.gclab.heap.region.RegionState.EDEN;
import static dev.gclab.heap.region.RegionState.EMPTY;
import static dev.gclab.heap.region.RegionState.HUMONGOUS_CONTINUATION;
import static dev.gclab.heap.region.RegionState.HUMONGOUS_START;
import static dev.gclab.heap.region.RegionState.OLD;
import static dev.gclab.heap.region.RegionState.SURVIVOR;
import static dev.gclab.heap.region.RegionState.TRASH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Regions and their liveness, with no heap. */
class RegionsTest {
  private final Regions regions = new Regions(8, 64);

  @ParameterizedTest
  @CsvSource({
    "64, 64",
    "4096, 128",
    "1048575, 16384",
    "1048576, 32768",
    "134217727, 32768",
    "134217728, 65536",
    "2147483647, 524288",
    "1099511627776, 4194304"
  })
  void choosesARegionSizeFromTheHeapSize(long heapWords, long regionWords) {
    assertThat(Regions.regionWordsFor(heapWords)).isEqualTo(regionWords);
  }

  @Test
  void refusesBadCountsAndSizes() {
    assertThat(new Regions(1, Regions.MAX_REGION_WORDS).count()).isEqualTo(1);
    assertThat(new Regions(Regions.MAX_COUNT, 64).capacityWords()).isEqualTo(64L << 16);
    for (int count : new int[] {0, Regions.MAX_COUNT + 1}) {
      assertThatIllegalArgumentException().isThrownBy(() -> new Regions(count, 64));
    }
    for (long words : new long[] {Long.MIN_VALUE, 0, 32, 96, 2 * Regions.MAX_REGION_WORDS}) {
      assertThatIllegalArgumentException().isThrownBy(() -> new Regions(1, words));
    }
  }

  @Test
  void addressesPast32BitsFindTheirRegions() {
    Regions large = new Regions(2048, Regions.MAX_REGION_WORDS);
    assertThat(large.capacityWords()).isEqualTo(1L << 33);
    assertThat(large.containing((1L << 33) - 1).end()).isEqualTo(1L << 33);
  }

  @Test
  void regionsTileTheAddresses() {
    assertThat(regions).extracting(Region::index).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    assertThat(regions.containing(127)).isSameAs(regions.get(1)).hasToString("region 1 (EMPTY)");
    assertThat(regions.containing(128))
        .extracting(Region::bottom, Region::top, Region::end)
        .containsExactly(128L, 128L, 192L);
    assertThat(LongStream.of(1, 64, 65).mapToInt(regions::regionsFor)).containsExactly(1, 1, 2);
    assertThat(LongStream.of(31, 32, 33).filter(regions::isHumongous)).containsExactly(33L);
  }

  @ParameterizedTest
  @CsvSource({
    "EMPTY, EDEN SURVIVOR OLD HUMONGOUS_START HUMONGOUS_CONTINUATION",
    "EDEN, OLD TRASH",
    "SURVIVOR, OLD TRASH",
    "OLD, TRASH",
    "HUMONGOUS_START, TRASH",
    "HUMONGOUS_CONTINUATION, TRASH",
    "TRASH, EMPTY"
  })
  void allowsOnlyTheTransitionsOfTheStateMachine(RegionState from, String allowed) {
    for (RegionState to : RegionState.values()) {
      Regions one = new Regions(1, 64);
      Region region = one.get(0);
      if (from == TRASH) {
        one.transition(region, OLD);
      }
      if (from != EMPTY) {
        one.transition(region, from);
      }
      boolean legal = List.of(allowed.split(" ")).contains(to.name());
      if (legal) {
        one.transition(region, to);
      } else {
        assertThatIllegalStateException()
            .isThrownBy(() -> one.transition(region, to))
            .withMessage("region 0 (%s) cannot become %s", from, to);
      }
      RegionState now = legal ? to : from;
      assertThat(region.state()).isEqualTo(now);
      assertThat(Stream.of(RegionState.values()).filter(state -> one.count(state) > 0))
          .containsExactly(now);
      assertThat(one.isYoung(63)).isEqualTo(now == EDEN || now == SURVIVOR);
      assertThat(one.longestEmptyRun()).isEqualTo(now == EMPTY ? 1 : 0);
    }
  }

  @Test
  void claimsTheLowestEmptyRegionUntilNoneIsLeft() {
    for (int i = 0; i < 8; i++) {
      assertThat(regions.claim(OLD).index()).isEqualTo(i);
    }
    assertThat(regions.claim(EDEN)).isNull();
    regions.reclaim(regions.get(5));
    regions.reclaim(regions.get(2));
    assertThat(regions.claim(SURVIVOR).index()).isEqualTo(2);
    assertThat(regions.matching(region -> region.state() != OLD))
        .extracting(Region::state)
        .containsExactly(SURVIVOR, EMPTY);
    for (RegionState state : List.of(EMPTY, TRASH, HUMONGOUS_START, HUMONGOUS_CONTINUATION)) {
      assertThatIllegalArgumentException().isThrownBy(() -> regions.claim(state));
    }
  }

  @Test
  void theTopStaysInsideItsRegion() {
    Region region = regions.get(1);
    region.setTop(128);
    assertThat(region.compareAndSetTop(64, 70)).isFalse();
    assertThat(region.compareAndSetTop(128, 74)).isTrue();
    for (long top : new long[] {63, 129}) {
      assertThatIllegalArgumentException().isThrownBy(() -> region.setTop(top));
      assertThatIllegalArgumentException().isThrownBy(() -> region.compareAndSetTop(74, top));
    }
    assertThat(region).extracting(Region::usedWords, Region::freeWords).containsExactly(10L, 54L);
  }

  @Test
  void aReclaimedRegionForgetsItsTopAndLiveness() {
    Region region = regions.claim(EDEN);
    region.setTop(10);
    region.setLiveWords(1);
    assertThat(region.hasLive()).isTrue();
    regions.reclaim(region);
    assertThat(region)
        .extracting(Region::state, Region::usedWords, Region::hasLive)
        .containsExactly(EMPTY, 0L, false);
  }

  @Test
  void humongousObjectsTakeTheHighestRunThatFits() {
    regions.transition(regions.get(6), OLD);
    Region start = regions.claimHumongous(130);
    assertThat(regions.humongousSpan(start)).extracting(Region::index).containsExactly(3, 4, 5);
    assertThat(regions)
        .extracting(Region::usedWords)
        .containsExactly(0L, 0L, 0L, 64L, 64L, 2L, 0L, 0L);
    assertThat(regions.usedWords()).isEqualTo(130);
    assertThat(regions.longestEmptyRun()).isEqualTo(3);
    assertThat(regions.claimHumongous(193)).isNull();
    assertThat(regions.humongousSpan(regions.claimHumongous(33))).containsExactly(regions.get(7));
    assertThat(regions.humongousSpan(regions.claimHumongous(192)))
        .extracting(Region::index)
        .containsExactly(0, 1, 2);
    assertThatIllegalArgumentException().isThrownBy(() -> regions.humongousSpan(regions.get(4)));
  }

  @Test
  void aHumongousObjectMayFillEverything() {
    assertThat(regions.humongousSpan(regions.claimHumongous(512))).hasSize(8);
  }

  @Test
  void aHumongousClaimIsWholeOrNothing() {
    regions.transition(regions.get(3), OLD);
    assertThat(regions.claimHumongous((64L << 32) + 64)).isNull();
    assertThatIllegalArgumentException().isThrownBy(() -> regions.claimHumongous(0));
    assertThatIllegalStateException()
        .isThrownBy(() -> regions.claimHumongousAt(regions.get(1), 129));
    assertThatIllegalStateException()
        .isThrownBy(() -> regions.claimHumongousAt(regions.get(7), 65));
    assertThat(regions.count(EMPTY)).isEqualTo(7);
    assertThat(regions.longestEmptyRun()).isEqualTo(4);
  }

  @Test
  void livenessReachesTheRegionsWhenCachesAreFlushed() {
    LivenessCache first = new LivenessCache(regions);
    LivenessCache second = new LivenessCache(regions);
    first.add(0, 3);
    first.add(60, 4);
    second.add(10, 5);
    second.add(128, 130);
    second.add(511, 1);
    assertThat(regions).noneMatch(Region::hasLive);
    first.flush();
    second.flush();
    second.flush();
    assertThat(regions)
        .extracting(Region::liveWords)
        .containsExactly(12L, 0L, 64L, 64L, 2L, 0L, 0L, 1L);
  }
}
