package dev.gclab.markbits;

import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** What the tests share: seeded models, and ways to read bits back. */
final class Bits {
  private Bits() {}

  static BitSet random(int size, double density, SplittableRandom random) {
    BitSet bits = new BitSet();
    for (int bit = 0; bit < size; bit++) {
      bits.set(bit, random.nextDouble() < density);
    }
    return bits;
  }

  static MarkBitmap bitmapOf(BitSet model, int size) {
    MarkBitmap bitmap = new MarkBitmap(size);
    model.stream().forEach(bitmap::mark);
    return bitmap;
  }

  static long[] within(BitSet model, int from, int to) {
    return model.get(from, to).stream().mapToLong(bit -> (long) from + bit).toArray();
  }

  static long[] visited(CellIterator iterator, long from, long to) {
    LongStream.Builder bits = LongStream.builder();
    iterator.forEach(from, to, bits);
    return bits.build().toArray();
  }
}
