package dev.gclab.g1.plab;

import static dev.gclab.g1.plab.PlabMemory.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlabAllocatorTest {
  private final RecordingMemory memory = new RecordingMemory();
  private PlabAllocator allocator = open(PlabFlags.builder());

  /** PLABs of 100 words hold 98, and are thrown away with fewer than 10 left. */
  private PlabAllocator open(PlabFlags.Builder flags) {
    PlabAllocator opened = new PlabAllocator(flags.build(), 1024, memory);
    opened.beginPause(100);
    return opened;
  }

  @Test
  void refillsANearlyFullPlab() {
    assertThat(allocator.allocate(80)).isZero();
    assertThat(allocator.allocate(9)).isEqualTo(80);
    assertThat(allocator.allocate(20)).isEqualTo(100);
    allocator.retire();
    assertThat(memory.calls)
        .containsExactly("refill 82..100", "fill 89+11", "refill 22..100", "fill 120+80");
    assertThat(allocator.stats()).isEqualTo(new PlabStats(200, 11, 80, 0, 2, 0, 0));
    assertThat(allocator.stats().usedWords()).isEqualTo(109);
    assertThat(allocator.refillFailed()).isFalse();
  }

  @Test
  void keepsAPlabWithATenthLeft() {
    allocator.allocate(88);
    assertThat(allocator.allocate(20)).isEqualTo(100);
    assertThat(allocator.allocate(10)).isEqualTo(88);
    assertThat(memory.calls).containsExactly("refill 90..100", "direct 20");
    assertThat(allocator.stats()).isEqualTo(new PlabStats(100, 0, 0, 0, 1, 20, 1));
  }

  @Test
  void anObjectMustFitTheNextPlabBesideTheReserve() {
    allocator = open(PlabFlags.builder().boosting(Boosting.ALWAYS));
    allocator.allocate(99);
    allocator.allocate(98);
    allocator.allocate(199);
    allocator.allocate(198);
    assertThat(memory.calls)
        .containsExactly(
            "direct 99", "refill 100..100", "direct 199", "fill 197+2", "refill 200..200");
  }

  @Test
  void withNoWasteAllowedEverythingIsDirect() {
    allocator = open(PlabFlags.builder().parallelGcBufferWastePct(0));
    allocator.allocate(1);
    assertThat(memory.calls).containsExactly("direct 1");
  }

  @Test
  void undoRewindsAPlabAndFillsADirectCopy() {
    allocator.undo(allocator.allocate(5), 5);
    assertThat(allocator.allocate(5)).isZero();
    allocator.undo(allocator.allocate(300), 300);
    assertThat(memory.calls).containsExactly("refill 7..100", "direct 300", "fill 100+300");
    assertThat(allocator.stats()).isEqualTo(new PlabStats(100, 0, 0, 300, 1, 300, 1));
  }

  @Test
  void aShortPlabIsTakenAndAFailedRefillCountsAndFallsBack() {
    memory.end = 30;
    assertThat(allocator.allocate(500)).isEqualTo(NONE);
    assertThat(allocator.refillFailed()).as("only a large object").isFalse();
    assertThat(allocator.allocate(25)).isZero();
    memory.end = 35;
    assertThat(allocator.allocate(5)).isEqualTo(30);
    assertThat(allocator.allocate(1)).isEqualTo(NONE);
    assertThat(allocator.stats()).isEqualTo(new PlabStats(30, 5, 0, 0, 3, 5, 1));

    memory.end = 1000;
    allocator.allocate(1);
    assertThat(allocator.refillFailed()).as("for the rest of the pause").isTrue();
    allocator.retire();
    allocator.beginPause(100);
    assertThat(allocator.refillFailed()).isFalse();
    assertThat(allocator.stats()).isEqualTo(PlabStats.ZERO);
  }
}
