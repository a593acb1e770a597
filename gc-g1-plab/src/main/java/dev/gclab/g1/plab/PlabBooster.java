package dev.gclab.g1.plab;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The size of one worker's PLABs within a pause. Each size serves for one fill and the tolerated
 * refills, and then doubles. With the default 7, fills 1 to 8 get the starting size, 9 to 16 twice
 * that, and so on up to the humongous limit.
 */
public final class PlabBooster {
  private final long toleratedRefills;
  private final long maxWords;

  private long startWords;
  private long words;
  private long fillsAtThisSize;
  private long refills;

  /** Creates a booster for regions of the given size. Call {@link #beginPause} next. */
  public PlabBooster(PlabFlags flags, long regionWords) {
    this.toleratedRefills = toleratedRefills(flags);
    this.maxWords = PlabFlags.maxPlabWords(regionWords);
  }

  /** The boosting switch acts here and nowhere else. */
  private static long toleratedRefills(PlabFlags flags) {
    // The sizing aims at this many fills per worker; half as many again are no cause for alarm.
    double expected = Math.max(flags.lastPlabWastePct() / flags.targetPlabWastePct(), 1.0);
    return switch (flags.resizePlab() ? flags.boosting() : Boosting.OFF) {
      case OFF -> Boost.NEVER;
      case TOLERATED -> (long) (expected * 1.5);
      case ALWAYS -> 0;
    };
  }

  /** Forgets the last pause's boosts and starts again from {@code startWords}. */
  public void beginPause(long startWords) {
    checkArgument(
        0 < startWords && startWords <= maxWords,
        "a PLAB has 1 to %s words, not %s",
        maxWords,
        startWords);
    this.startWords = startWords;
    words = startWords;
    fillsAtThisSize = 0;
    refills = 0;
  }

  /** Returns the size that the current PLAB was meant to have. */
  public long currentWords() {
    return words;
  }

  /** Returns the size that a refill would now ask for. */
  public long nextWords() {
    return isDue() ? Math.min(2 * words, maxWords) : words;
  }

  /** Counts a refill, whether or not it will succeed, and returns the size to ask for. */
  public long refill() {
    if (isDue()) {
      words = nextWords();
      fillsAtThisSize = 0;
    }
    fillsAtThisSize++;
    refills++;
    return words;
  }

  private boolean isDue() {
    return fillsAtThisSize > toleratedRefills;
  }

  /** Returns what has happened in this pause. */
  public Boost boost() {
    return new Boost(startWords, words, refills, toleratedRefills);
  }
}
