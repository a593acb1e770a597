package dev.gclab.markcompact;

import static dev.gclab.markbits.CellDecoder.TRAILING_ZEROS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.gclab.heap.region.Region;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Immediate trash and the dead-region shortcut. */
class DeadRegionsTest extends CompactionFixture {
  @ParameterizedTest
  @CsvSource({"true, ..E....Hc, 5", "false, EEE.HcHHc, 0"})
  void immediateTrashIsEmptyBeforeAnythingMoves(boolean trash, String planned, int trashed) {
    open(9, new MarkCompact(TRAILING_ZEROS, trash, true), 1);
    deadRegions(2);
    live(10);
    live(2 * REGION);
    dead(REGION);
    dead(REGION + 1);
    List<String> maps = after(Phases.CALCULATE_ADDRESSES, view -> map());

    CompactionReport report = collect();

    assertThat(maps).containsExactly(planned);
    assertThat(report.trashedRegions()).isEqualTo(trashed);
    assertThat(map()).isEqualTo("O......Hc");
  }

  @ParameterizedTest
  @CsvSource({"true, O..", "false, ..O"})
  void aTrashedHumongousRegionIsATargetInTheSamePause(boolean trash, String expected) {
    open(3, new MarkCompact(TRAILING_ZEROS, trash, true), 1);
    Region top = regions().get(2);
    // Humongous objects start at the top, so that is taken until this one has its place.
    regions().claimHumongousAt(top, REGION);
    dead(2 * REGION);
    regions().reclaim(top);
    live(10);
    assertThat(map()).isEqualTo("HcE");

    collect();

    assertThat(map()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"true, true, 2", "false, true, 2", "true, false, 8", "false, false, 8"})
  void theShortcutWalksOnlyRegionsWithLiveData(boolean trash, boolean shortcut, int walked) {
    open(8, new MarkCompact(TRAILING_ZEROS, trash, shortcut), 1);
    deadRegions(1);
    regionWithLive(10);
    deadRegions(2);
    live(10);
    List<List<Integer>> skipped =
        after(
            Phases.MARK,
            view -> Streams.stream(regions()).filter(view::isSkipped).map(Region::index).toList());

    assertThat(collect().regionsWalked()).isEqualTo(walked);
    assertThat(skipped).containsExactly(shortcut ? List.of(0, 2, 3, 5, 6, 7) : List.of());
    assertThat(map()).isEqualTo("O.......");
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void theBitmapIsClearAfterwards(MarkCompact collector, int workers) {
    open(8, collector, workers);
    deadRegions(1);
    regionWithLive(10);
    dead(REGION);
    live(REGION + 1);
    List<Long> marks =
        after(
            Phases.RESET_BITMAP,
            view -> IntStream.range(0, 8 * REGION).filter(view::isMarked).count());

    heap.compact();

    assertThat(marks).containsExactly(0L);
  }
}
