package dev.gclab.g1.plab;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Sizes one destination's PLABs between pauses. The arithmetic, down to its types and its order, is
 * HotSpot's: any other rounding strays from real logs.
 */
public final class PlabSizer {
  private final PlabFlags flags;
  private final long initialWords;

  private long samples;
  private float average;

  /** Creates a sizer that has seen no pause. */
  public PlabSizer(PlabFlags flags, Destination destination) {
    this.flags = flags;
    this.initialWords = flags.plabSize(destination);
  }

  /** Carries on as if {@code samples} pauses had led to {@code averageWords}. */
  public void resume(long samples, float averageWords) {
    checkArgument(samples > 0, "an average needs a sample, not %s", samples);
    checkArgument(averageWords >= 0, "an average size cannot be %s", averageWords);
    this.samples = samples;
    this.average = averageWords;
  }

  /** Learns from a pause. An idle pause counts too, which is how PLABs come to be tiny. */
  public Sizing sample(long usedWords, long regionEndWasteWords) {
    long calculated = calculate(usedWords, regionEndWasteWords);
    samples++;
    // Early samples weigh more, so that the initial zero leaves no trace.
    long weight = Math.max(flags.plabWeight(), 100 / samples);
    average = (100f - weight) * average / 100f + (float) weight * (float) calculated / 100f;
    return new Sizing(calculated, actualWords());
  }

  /**
   * Returns the size at which the empty part of the last PLABs is just the tolerated share of what
   * was copied: by default 10 / 50 of it, a fifth. The size is for all workers together. Waste at
   * region ends grows with the size, so it counts against it.
   */
  private long calculate(long usedWords, long regionEndWasteWords) {
    long words = Math.max(0, usedWords - regionEndWasteWords);
    return (long) ((double) (words * flags.targetPlabWastePct()) / flags.lastPlabWastePct());
  }

  private long actualWords() {
    return Math.max(flags.minPlabWords(), (long) average);
  }

  /** Returns each worker's starting size for a pause that uses some or all of the workers. */
  public long plabWords(int activeWorkers, int maxWorkers, long regionWords) {
    long words = initialWords;
    if (flags.resizePlab()) {
      words = (samples == 0 ? initialWords * maxWorkers : actualWords()) / activeWorkers;
    }
    return Math.min(Math.max(words, flags.minPlabWords()), PlabFlags.maxPlabWords(regionWords));
  }
}
