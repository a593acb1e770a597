package dev.gclab.heap.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.heap.memory.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CardTableTest {
  private final Regions regions = new Regions(4, 256);
  private final CardTable cards = new CardTable(regions);
  private final long young = Slot.reference(3 * 256);

  @BeforeEach
  void threeOldRegionsAndEden() {
    for (int i = 0; i < 3; i++) {
      regions.claim(RegionState.OLD);
    }
    regions.claim(RegionState.EDEN);
  }

  private List<String> drain() {
    List<String> runs = new ArrayList<>();
    cards.drain((from, to) -> runs.add(from + ".." + to));
    return runs;
  }

  @Test
  void aCardIs64Words() {
    assertThat(LongStream.of(0, 63, 64, 1L << 33).map(CardTable::cardOf))
        .containsExactly(0L, 0L, 1L, 1L << 27);
    assertThat(CardTable.startOf(1L << 27)).isEqualTo(1L << 33);
  }

  @Test
  void remembersOnlyReferencesFromOldToYoung() {
    cards.remember(0, Slot.NULL);
    cards.remember(0, young - 1);
    cards.remember(0, Slot.reference(256));
    cards.remember(3 * 256 + 1, young);
    assertThat(drain()).isEmpty();
    cards.remember(64, young);
    assertThat(LongStream.of(63, 64, 127, 128).filter(cards::isDirty)).containsExactly(64L, 127L);
  }

  @Test
  void drainsRunsInOrderAndCutsThemAtRegions() {
    LongStream.of(767, 256, 255, 128, 0, 1).forEach(slot -> cards.remember(slot, young));
    assertThat(drain()).containsExactly("0..64", "128..256", "256..320", "704..768");
    assertThat(LongStream.range(0, 1024).filter(cards::isDirty)).isEmpty();
    assertThat(drain()).isEmpty();
  }

  @Test
  void aCleanedCardCanBeDirtiedAgain() {
    cards.remember(300, young);
    cards.clean();
    assertThat(cards.isDirty(300)).isFalse();
    cards.remember(300, young);
    assertThat(drain()).containsExactly("256..320");
  }

  @Test
  void aVisitorMayDirtyItsOwnCardsAgain() {
    cards.remember(0, young);
    cards.remember(767, young);
    Set<Long> visited = new HashSet<>();
    cards.drain(
        (from, to) -> {
          assertThat(visited.add(from)).as("the first visit to %d", from).isTrue();
          cards.remember(from, young);
        });
    assertThat(drain()).containsExactly("0..64", "704..768");
  }

  @Test
  void eachCardKnowsTheBlockThatCoversItsFirstWord() {
    BlockOffsetTable offsets = new BlockOffsetTable(regions);
    long[] starts = {0, 10, 63, 64, 65, 128, 129, 191, 193, 700, 1023, 1024};
    for (int i = starts.length - 2; i >= 0; i -= 2) {
      offsets.record(starts[i], starts[i + 1]);
    }
    for (int i = 1; i < starts.length - 1; i += 2) {
      offsets.record(starts[i], starts[i + 1]);
    }
    for (long address = 0; address < 1024; address++) {
      long card = address / 64 * 64;
      assertThat(offsets.blockStart(address))
          .isEqualTo(LongStream.of(starts).filter(start -> start <= card).max().orElseThrow());
    }
  }
}
