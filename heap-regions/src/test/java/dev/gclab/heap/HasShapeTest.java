package dev.gclab.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HasShapeTest extends SmallHeap {
  @Test
  void anyValueCanBeAsked() {
    assertThat(heap.hasShape(node(1), node)).isTrue();
    assertThat(heap.hasShape(node(1), bytes)).isFalse();
    assertThat(heap.hasShape(Values.NULL, node)).isFalse();
    assertThat(heap.hasShape(Values.smi(1), node)).isFalse();
  }

  @Test
  void aMistakeIsRefusedRatherThanAnswered() {
    long stale = node(1);
    heap.collect();

    assertThatThrownBy(() -> heap.hasShape(stale, node))
        .isInstanceOf(StaleReferenceException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> heap.hasShape(4, node));
    try (Heap other = bare().build()) {
      assertThatIllegalArgumentException().isThrownBy(() -> other.hasShape(Values.NULL, node));
    }
  }
}
