package dev.gclab.markbits;

/** V8's "after": the lowest set bit is the count of trailing zeros; clear it and count again. */
final class TrailingZeros {
  private TrailingZeros() {}

  static int decode(long cell, int base, int[] positions, int count) {
    int end = count + Long.bitCount(cell);
    for (int i = count; i < end; i++) {
      positions[i] = base + Long.numberOfTrailingZeros(cell);
      cell &= cell - 1;
    }
    return end;
  }
}
