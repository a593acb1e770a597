package dev.gclab.markcompact;

/** The live words in {@code [from, end)} go, packed together, to {@code destination}. */
record Move(long from, long end, long destination) {
  long words() {
    return end - from;
  }
}
