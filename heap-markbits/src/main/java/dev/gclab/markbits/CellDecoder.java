package dev.gclab.markbits;

/** The two ways to turn a cell into the positions of its set bits: V8's before and after. */
public enum CellDecoder {
  /** Counts trailing zeros, which needs no memory but the cell. */
  TRAILING_ZEROS {
    @Override
    int decode(long cell, int base, char[] positions, int count) {
      return TrailingZeros.decode(cell, base, positions, count);
    }
  },

  /** Looks each byte of the cell up in a table, which competes with the heap for the cache. */
  TABLE {
    @Override
    int decode(long cell, int base, char[] positions, int count) {
      return StartTable.decode(cell, base, positions, count);
    }
  };

  /**
   * Appends {@code base} plus the position of each set bit, ascending, and returns the new count.
   * There must be room for a whole cell: entries past the new count may be overwritten.
   */
  abstract int decode(long cell, int base, char[] positions, int count);
}
