package dev.gclab.g1.plab;

/**
 * The shared space of one destination, as one worker sees it. It is told of each PLAB that is
 * filled and of each tail that is retired, so it is also the place from which to watch PLABs.
 */
public interface PlabMemory {
  /** The address that stands for no memory. Real addresses are not negative. */
  long NONE = -1;

  /**
   * Finds at least {@code minWords} and at most {@code desiredWords} for a new PLAB, and hands them
   * over with {@link Plab#reset}. If there is no room, leaves {@code plab} alone.
   */
  void refill(Plab plab, long minWords, long desiredWords);

  /** Returns the address of exactly {@code words} words for one object, or {@link #NONE}. */
  long allocate(long words);

  /** Takes back one or more words that hold no object, to cover them with a filler. */
  void fill(long address, long words);
}
