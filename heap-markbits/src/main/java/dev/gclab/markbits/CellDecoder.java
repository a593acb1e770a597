package dev.gclab.markbits;

import java.util.function.LongConsumer;

/** The two ways to turn a cell into the positions of its set bits: V8's before and after. */
public enum CellDecoder {
  /** Counts trailing zeros, which needs no memory but the cell. */
  TRAILING_ZEROS {
    @Override
    public void forEach(long cell, long base, LongConsumer action) {
      TrailingZeros.forEach(cell, base, action);
    }

    @Override
    public int decode(long cell, int base, char[] positions, int count) {
      return TrailingZeros.decode(cell, base, positions, count);
    }
  },

  /** Looks each byte of the cell up in a table, which competes with the heap for the cache. */
  TABLE {
    @Override
    public void forEach(long cell, long base, LongConsumer action) {
      StartTable.forEach(cell, base, action);
    }

    @Override
    public int decode(long cell, int base, char[] positions, int count) {
      return StartTable.decode(cell, base, positions, count);
    }
  };

  /** Calls {@code action} with {@code base} plus the position of each set bit, lowest first. */
  public abstract void forEach(long cell, long base, LongConsumer action);

  /**
   * Writes the same numbers, which must be below 65,536, into {@code positions}, after the {@code
   * count} that are there, and returns the new count. The array needs room for 64 more, since a
   * decoder may leave junk past the new count.
   */
  public abstract int decode(long cell, int base, char[] positions, int count);
}
