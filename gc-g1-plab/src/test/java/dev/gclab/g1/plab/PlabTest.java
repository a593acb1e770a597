package dev.gclab.g1.plab;

import static dev.gclab.g1.plab.PlabMemory.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class PlabTest {
  private final Plab plab = new Plab();
  private final RecordingMemory memory = new RecordingMemory();

  @Test
  void bumpsUpToTheReserve() {
    assertThat(plab.allocate(1)).isEqualTo(NONE);
    plab.reset(100, 10);
    assertThat(plab.words()).isEqualTo(10);
    assertThat(plab.allocate(5)).isEqualTo(100);
    assertThat(plab.remainingWords()).isEqualTo(3);
    assertThat(plab.bottom()).isEqualTo(100);
    assertThat(plab.allocate(4)).isEqualTo(NONE);
    assertThat(plab.allocate(Long.MAX_VALUE)).isEqualTo(NONE);
    assertThat(plab.allocate(3)).isEqualTo(105);
    assertThat(plab.allocate(1)).isEqualTo(NONE);
  }

  @Test
  void undoesOnlyItsOwnLastObject() {
    plab.reset(100, 10);
    assertThat(plab.undo(96, 4)).as("the neighbour below").isFalse();
    long first = plab.allocate(2);
    long second = plab.allocate(3);
    assertThat(plab.undo(first, 2)).isFalse();
    assertThat(plab.undo(second, 3)).isTrue();
    assertThat(plab.undo(first, 2)).isTrue();
    assertThat(plab.allocate(8)).isEqualTo(100);
  }

  @Test
  void retiresItsTailOnce() {
    plab.reset(100, 10);
    plab.allocate(3);
    assertThat(plab.retire(memory)).isEqualTo(7);
    assertThat(plab.retire(memory)).isZero();
    assertThat(memory.calls).containsExactly("fill 103+7");
    assertThat(plab.allocate(1)).isEqualTo(NONE);
  }

  @Test
  void refusesBadMemory() {
    assertThatIllegalArgumentException().isThrownBy(() -> plab.reset(NONE, 10));
    assertThatIllegalArgumentException().isThrownBy(() -> plab.reset(0, 2));
    plab.reset(0, 3);
    assertThatIllegalStateException().isThrownBy(() -> plab.reset(8, 10));
  }
}
