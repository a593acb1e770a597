package dev.gclab.markbits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkBitmapTest {
  private static final int[] EDGES = {0, 1, 31, 32, 63, 64, 65, 127, 128, 129, 192, 255, 256, 320};

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 63, 64, 65, 200})
  void singleBitsAgreeWithBitSet(int size) {
    MarkBitmap bitmap = new MarkBitmap(size);
    BitSet model = new BitSet();
    assertThat(bitmap.size()).isEqualTo(size);
    for (int step = 0; step < 2000; step++) {
      int bit = random.nextInt(size);
      assertEquals(model.get(bit), bitmap.isMarked(bit));
      boolean mark = random.nextBoolean();
      if (mark) {
        assertEquals(
            !model.get(bit), random.nextBoolean() ? bitmap.mark(bit) : bitmap.markAtomically(bit));
      } else {
        bitmap.clear(bit);
      }
      model.set(bit, mark);
      assertEquals(model, contents(bitmap));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.01, 0.5, 0.99, 1})
  void queriesAgreeWithBitSetOnEveryRange(double density) {
    for (int size : new int[] {0, 130, 256}) {
      BitSet model = Bits.random(size, density, random);
      MarkBitmap bitmap = Bits.bitmapOf(model, size);
      for (int from = 0; from <= size; from++) {
        for (int to = from; to <= size; to++) {
          assertEquals(model.get(from, to).cardinality(), bitmap.count(from, to));
          assertEquals(orEnd(model.nextSetBit(from), from, to), bitmap.nextMarked(from, to));
          assertEquals(orEnd(model.nextClearBit(from), from, to), bitmap.nextClear(from, to));
          assertEquals(
              orEnd(model.previousSetBit(to - 1), from, to), bitmap.previousMarked(from, to));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 1})
  void rangeUpdatesAgreeWithBitSetAtCellEdges(double density) {
    for (int from : EDGES) {
      for (int to : EDGES) {
        if (from <= to) {
          BitSet model = Bits.random(320, density, random);
          MarkBitmap cleared = Bits.bitmapOf(model, 320);

          cleared.clearRange(from, to);
          model.clear(from, to);
          assertEquals(model, contents(cleared));
        }
      }
    }
  }

  @Test
  void aPairIsMarkedUnlessItsFirstBitIsSet() {
    MarkBitmap bitmap = new MarkBitmap(200);
    assertThat(bitmap.markPair(3, 7)).isTrue();
    assertThat(bitmap.markPair(60, 199)).isTrue();
    assertThat(bitmap.markPair(3, 9)).isFalse();
    assertThat(bitmap.markPair(60, 130)).isFalse();
    assertThatIndexOutOfBoundsException().isThrownBy(() -> bitmap.markPair(198, 200));
    assertThat(contents(bitmap).stream()).containsExactly(3, 7, 60, 199);
  }

  @Test
  void aCellIsReplacedButForTheBitsPastTheSize() {
    MarkBitmap bitmap = new MarkBitmap(66);
    bitmap.mark(0);
    bitmap.setCell(5, 0b110);
    bitmap.setCell(64, -1);
    assertThat(bitmap.cellAt(0)).isEqualTo(0b110);
    assertThat(bitmap.cellAt(64)).isEqualTo(0b11);
  }

  @Test
  void reachesPastTwoToTheThirtyOneBits() {
    long edge = 1L << 31;
    long size = edge + 1000;
    MarkBitmap bitmap = new MarkBitmap(size);
    bitmap.mark(5);
    bitmap.markAtomically(edge - 1);
    bitmap.mark(edge + 1);
    bitmap.mark(edge);
    bitmap.markAtomically(size - 1);

    for (CellDecoder decoder : CellDecoder.values()) {
      assertThat(Bits.visited(bitmap.iterator(decoder), 0, size))
          .containsExactly(5, edge - 1, edge, edge + 1, size - 1);
    }
    assertThat(bitmap.count(edge - 100, size)).isEqualTo(4);
    assertThat(bitmap.nextMarked(edge + 2, size)).isEqualTo(size - 1);
    assertThat(bitmap.nextClear(edge - 1, size)).isEqualTo(edge + 2);
    assertThat(bitmap.previousMarked(0, size - 1)).isEqualTo(edge + 1);
    bitmap.clearRange(edge - 1, edge + 1);
    assertThat(bitmap.isMarked(edge)).isFalse();
    assertThat(bitmap.isMarked(edge + 1)).isTrue();
  }

  @Test
  void refusesBadSizes() {
    for (long size : new long[] {-1, (Integer.MAX_VALUE - 8L) * 64 + 1, Long.MAX_VALUE}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new MarkBitmap(size))
          .withMessageContaining("size " + size);
    }
  }

  @Test
  void refusesBitsAndRangesOutsideItsSize() {
    MarkBitmap bitmap = new MarkBitmap(100);
    List<LongConsumer> onBits =
        List.of(
            bitmap::isMarked, bitmap::mark, bitmap::markAtomically, bitmap::clear, bitmap::cellAt);
    for (LongConsumer method : onBits) {
      for (long bit : new long[] {-1, 100, 1L << 38, Long.MIN_VALUE}) {
        assertThatIndexOutOfBoundsException().isThrownBy(() -> method.accept(bit));
      }
    }
    List<BiConsumer<Long, Long>> onRanges =
        List.of(
            bitmap::clearRange,
            bitmap::count,
            bitmap::nextMarked,
            bitmap::nextClear,
            bitmap::previousMarked);
    for (BiConsumer<Long, Long> method : onRanges) {
      for (long[] range : new long[][] {{-1, 5}, {6, 5}, {0, 101}, {101, 101}}) {
        assertThatIndexOutOfBoundsException().isThrownBy(() -> method.accept(range[0], range[1]));
      }
    }
    assertThat(contents(bitmap).isEmpty()).isTrue();
  }

  private static long orEnd(int bit, int from, int to) {
    return bit >= from && bit < to ? bit : to;
  }

  /** Reads whole cells, so that a stray bit past the size shows. */
  private static BitSet contents(MarkBitmap bitmap) {
    return BitSet.valueOf(
        LongStream.iterate(0, bit -> bit < bitmap.size(), bit -> bit + 64)
            .map(bitmap::cellAt)
            .toArray());
  }
}
