package dev.gclab.markbits;

/** V8's "before": a line for each byte value, holding the offsets of its set bits. */
final class StartTable {
  private static final int LINES = 256;

  /** Packed offsets: with four 16-bit lanes in a word, one addition makes four positions. */
  private static final int LANES = 4;

  private static final long ONE_IN_EACH_LANE = 0x0001_0001_0001_0001L;

  // The table's two columns. V8 had a third for the count, which one instruction now gives.
  private static final long[] FIRST_OFFSETS = new long[LINES];
  private static final long[] LAST_OFFSETS = new long[LINES];

  static {
    for (int line = 0; line < LINES; line++) {
      int rank = 0;
      for (long offset = 0; offset < Byte.SIZE; offset++) {
        if ((line >> offset & 1) != 0) {
          long[] column = rank < LANES ? FIRST_OFFSETS : LAST_OFFSETS;
          column[line] |= offset << (rank % LANES * Character.SIZE);
          rank++;
        }
      }
    }
  }

  private StartTable() {}

  /** Whole lines: copying the padding too is cheaper than a branch on each byte or offset. */
  static int decode(long cell, int base, char[] positions, int count) {
    long bases = base * ONE_IN_EACH_LANE;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      int line = (int) (cell >>> shift) & 0xFF;
      store(bases + FIRST_OFFSETS[line], positions, count);
      store(bases + LAST_OFFSETS[line], positions, count + LANES);
      count += Integer.bitCount(line);
      bases += Byte.SIZE * ONE_IN_EACH_LANE;
    }
    return count;
  }

  /** JDK 25 merges these four stores into one; JDK 17 does not. */
  private static void store(long lanes, char[] positions, int index) {
    positions[index] = (char) lanes;
    positions[index + 1] = (char) (lanes >> 16);
    positions[index + 2] = (char) (lanes >> 32);
    positions[index + 3] = (char) (lanes >> 48);
  }
}
