package dev.gclab.markcompact;

/** The live words in {@code [from, end)} go, packed together, to {@code destination}. */
record Move(long from, long end, long destination) {
  long words() {
    return end - from;
  }

  /** Returns a bit for each word of the mark-bit cell at {@code cell} that this move covers. */
  long wordsOf(long cell) {
    return (cell < from ? -1L << from : -1L) & (end - cell < Long.SIZE ? (1L << end) - 1 : -1L);
  }
}
