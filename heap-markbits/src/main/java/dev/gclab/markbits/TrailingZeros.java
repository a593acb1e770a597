package dev.gclab.markbits;

/** V8's "after": the lowest set bit is the count of trailing zeros; clear it and count again. */
final class TrailingZeros {
  private TrailingZeros() {}

  /**
   * Eight at a time: a loop that stopped at the last bit would mispredict its exit in most cells,
   * so this one runs on, and the bit count says how many of its entries are real.
   *
   * <p>Counted exit: the count is known long before the cell runs empty, so testing it instead
   * catches a wrong guess early.
   */
  static int decode(long cell, int base, char[] positions, int count) {
    int end = count + Long.bitCount(cell);
    do {
      cell = takeFour(cell, base, positions, count);
      cell = takeFour(cell, base, positions, count + 4);
      count += 8;
    } while (count < end);
    return end;
  }

  private static long takeFour(long cell, int base, char[] positions, int index) {
    cell = takeLowest(cell, base, positions, index);
    cell = takeLowest(cell, base, positions, index + 1);
    cell = takeLowest(cell, base, positions, index + 2);
    return takeLowest(cell, base, positions, index + 3);
  }

  /** Stores the position of the lowest set bit, and returns the cell without that bit. */
  private static long takeLowest(long cell, int base, char[] positions, int index) {
    positions[index] = (char) (base + Long.numberOfTrailingZeros(cell));
    return cell & (cell - 1);
  }
}
