package dev.gclab.heap.verify;

/**
 * Some words summed up in one: the sum of their hashes in the low half, and in the high half the
 * same sum weighted by position. If one word changes, the two differences give away its position.
 */
final class Fingerprint {
  static final int SEVERAL = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Fingerprint() {}

  static long add(long fingerprint, long index, long word) {
    int hash = hash(word);
    long weighted = weighted(fingerprint) + (index + 1) * hash;
    return weighted << Integer.SIZE | Integer.toUnsignedLong(sum(fingerprint) + hash);
  }

  /** Returns which one of {@code count} words made the difference, or {@link #SEVERAL}. */
  static long changedIndex(long before, long after, long count) {
    int difference = sum(after) - sum(before);
    for (long index = 0; index < count; index++) {
      if ((int) ((index + 1) * difference) == weighted(after) - weighted(before)) {
        return index;
      }
    }
    return SEVERAL;
  }

  private static int sum(long fingerprint) {
    return (int) fingerprint;
  }

  private static int weighted(long fingerprint) {
    return (int) (fingerprint >>> Integer.SIZE);
  }

  private static int hash(long word) {
    long mixed = word * GOLDEN_RATIO;
    mixed = (mixed ^ mixed >>> Integer.SIZE) * GOLDEN_RATIO;
    return (int) (mixed >>> Integer.SIZE);
  }
}
