package dev.gclab.g1.plab;

import static dev.gclab.g1.plab.Destination.OLD;
import static dev.gclab.g1.plab.Destination.YOUNG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlabsTest {
  private static final long REGION = 1 << 17;

  private final RecordingMemory memory = new RecordingMemory();

  private Plabs plabs(PlabFlags flags, int workers) {
    return new Plabs(flags, REGION, workers, (worker, to) -> memory);
  }

  private static PlabReport end(Plabs plabs) {
    return plabs.endPause(RegionStats.NONE, RegionStats.NONE);
  }

  @Test
  void sumsTheWorkersAndLogsAsHotSpotDoes() {
    Plabs plabs = plabs(PlabFlags.DEFAULTS, 2);
    plabs.beginPause(2);
    for (int worker = 0; worker < 2; worker++) {
      PlabAllocator old = plabs.allocator(worker, OLD);
      for (int i = 0; i < 9 + worker; i++) {
        old.allocate(1000);
      }
      old.undo(old.allocate(5000), 5000);
      old.allocate(3000);
    }
    plabs.allocator(1, YOUNG).allocate(10);
    PlabReport report = plabs.endPause(new RegionStats(0, 1, 0, 0), new RegionStats(500, 3, 5, 7));

    assertThat(report.traceLines())
        .containsExactly(
            "PLAB boost: Young 4096 -> 4096 refills 0 (tolerated 7)"
                + " Old 1024 -> 2048 refills 9 (tolerated 7)",
            "PLAB boost: Young 4096 -> 4096 refills 1 (tolerated 7)"
                + " Old 1024 -> 2048 refills 9 (tolerated 7)");
    assertThat(report.debugLines())
        .containsExactly(
            "Young PLAB allocation: allocated: 32768B, wasted: 0B, unused: 32688B, used: 80B,"
                + " undo waste: 0B, ",
            "Young other allocation: region end waste: 0B, regions filled: 1, num plab filled: 1,"
                + " direct allocated: 0B, num direct allocated: 0, failure used: 0B,"
                + " failure wasted: 0B",
            "Young sizing: calculated: 16B, actual: 2064B",
            "Old PLAB allocation: allocated: 163840B, wasted: 3072B, unused: 8768B, used: 152000B,"
                + " undo waste: 80000B, ",
            "Old other allocation: region end waste: 4000B, regions filled: 3, num plab filled: 18,"
                + " direct allocated: 128000B, num direct allocated: 4, failure used: 40B,"
                + " failure wasted: 56B",
            "Old sizing: calculated: 29600B, actual: 29600B");

    plabs.beginPause(1);
    PlabReport next = end(plabs);
    assertThat(next.of(OLD).boosts()).containsExactly(new Boost(3700, 3700, 0, 7));
    assertThat(next.of(YOUNG).boosts()).containsExactly(new Boost(258, 258, 0, 7));
    assertThat(next.of(OLD).plabs()).isEqualTo(PlabStats.ZERO);
  }

  @Test
  void withoutResizingThereIsNoSizingLineAndNoBoost() {
    Plabs plabs = plabs(PlabFlags.builder().resizePlab(false).build(), 1);
    plabs.beginPause(1);
    PlabReport report = end(plabs);
    assertThat(report.debugLines()).hasSize(4).noneMatch(line -> line.contains("sizing"));
    assertThat(report.traceLines().get(0)).endsWith("(tolerated 18446744073709551615)");
  }

  @Test
  void retiringEarlyFillsAndCountsEachTailOnce() {
    Plabs plabs = plabs(PlabFlags.DEFAULTS, 1);
    plabs.beginPause(1);
    plabs.allocator(0, OLD).allocate(24);
    plabs.retire();
    assertThat(memory.calls).endsWith("fill 24+1000");
    assertThat(end(plabs).old().plabs().unusedWords()).isEqualTo(1000);
    assertThat(memory.calls).hasSize(2);
  }

  @Test
  void refusesUseOutOfTurn() {
    assertThatIllegalArgumentException().isThrownBy(() -> plabs(PlabFlags.DEFAULTS, 0));
    Plabs plabs = plabs(PlabFlags.DEFAULTS, 2);
    assertThatIllegalStateException().isThrownBy(() -> end(plabs));
    assertThatIllegalArgumentException().isThrownBy(() -> plabs.beginPause(0));
    assertThatIllegalArgumentException().isThrownBy(() -> plabs.beginPause(3));
    plabs.beginPause(1);
    assertThatIllegalStateException().isThrownBy(() -> plabs.beginPause(1));
    assertThatIllegalStateException().isThrownBy(() -> plabs.allocator(1, OLD).allocate(1));
    end(plabs);
    assertThatIllegalStateException().isThrownBy(() -> plabs.allocator(0, OLD).allocate(1));
  }

  @ParameterizedTest
  @CsvSource({"64, TOLERATED", "1024, ALWAYS", "16384, TOLERATED", "16384, OFF"})
  void eachWordObtainedEndsUpInOneObjectOrOneFiller(int regionWords, Boosting boosting) {
    SplittableRandom random = new SplittableRandom(regionWords);
    CoveredMemory covered = new CoveredMemory(random, regionWords);
    PlabFlags flags = PlabFlags.builder().boosting(boosting).build();
    Plabs plabs = new Plabs(flags, regionWords, 3, (worker, to) -> covered);
    for (int pause = 0; pause < 30; pause++) {
      int workers = random.nextInt(1, 4);
      plabs.beginPause(workers);
      long live = 0;
      for (int i = random.nextInt(3) * 1000; i > 0; i--) {
        PlabAllocator allocator = plabs.allocator(random.nextInt(workers), OLD);
        int words = random.nextInt(1, random.nextInt(50) == 0 ? regionWords / 2 + 1 : 12);
        long address = allocator.allocate(words);
        if (random.nextInt(8) == 0) {
          allocator.undo(address, words);
        } else {
          covered.fill(address, words);
          live += words;
        }
      }
      PlabStats stats = end(plabs).old().plabs();
      assertThat(covered.words.cardinality()).isEqualTo(covered.top);
      assertThat(stats.usedWords() + stats.directAllocatedWords() - stats.undoWasteWords())
          .isEqualTo(live);
    }
  }

  /** Hands out PLABs of any size allowed, and refuses to have a word covered twice. */
  private static final class CoveredMemory implements PlabMemory {
    final BitSet words = new BitSet();
    final SplittableRandom random;
    final int regionWords;
    long top;

    CoveredMemory(SplittableRandom random, int regionWords) {
      this.random = random;
      this.regionWords = regionWords;
    }

    @Override
    public void refill(Plab plab, long minWords, long desiredWords) {
      assertThat(desiredWords).isBetween(minWords, regionWords / 2L);
      long size = random.nextLong(minWords, desiredWords + 1);
      plab.reset(allocate(size), size);
    }

    @Override
    public long allocate(long size) {
      top += size;
      return top - size;
    }

    @Override
    public void fill(long address, long size) {
      int end = (int) (address + size);
      assertThat(end <= top && words.get((int) address, end).isEmpty()).isTrue();
      words.set((int) address, end);
    }
  }
}
