package dev.gclab.bench.jmh;

import java.util.SplittableRandom;

/** Where a benchmark's set bits fall. */
public enum BitLayout {
  /** Each bit is set by chance, on its own. */
  RANDOM,

  /**
   * Stretches of up to 4,096 bits are empty or random. The share of stretches in use and the
   * density within them are both the square root of the whole density.
   */
  CLUSTERED,

  /** Evenly spaced, like the starts of objects of one size. */
  REGULAR;

  private static final int MAX_STRETCH = 4096;

  /** Returns {@code size} bits, the same every time, with about {@code density} of them set. */
  long[] generate(int size, double density) {
    long[] cells = new long[(size + Long.SIZE - 1) / Long.SIZE];
    SplittableRandom random = new SplittableRandom(1);
    switch (this) {
      case RANDOM -> scatter(cells, 0, size, density, random);
      case CLUSTERED -> cluster(cells, size, Math.sqrt(density), random);
      case REGULAR -> space(cells, size, 1 / density);
    }
    return cells;
  }

  private static void cluster(long[] cells, int size, double chance, SplittableRandom random) {
    for (int from = 0; from < size; ) {
      int to = from + Math.min(size - from, 1 + random.nextInt(MAX_STRETCH));
      if (random.nextDouble() < chance) {
        scatter(cells, from, to, chance, random);
      }
      from = to;
    }
  }

  private static void scatter(
      long[] cells, int from, int to, double chance, SplittableRandom random) {
    for (int bit = from; bit < to; bit++) {
      cells[bit / Long.SIZE] |= (random.nextDouble() < chance ? 1L : 0L) << bit;
    }
  }

  private static void space(long[] cells, int size, double gap) {
    for (double bit = 0; bit < size; bit += gap) {
      cells[(int) bit / Long.SIZE] |= 1L << (int) bit;
    }
  }
}
