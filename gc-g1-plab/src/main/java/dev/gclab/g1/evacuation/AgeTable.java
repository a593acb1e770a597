package dev.gclab.g1.evacuation;

import dev.gclab.heap.memory.Header;

/** The words that one worker copied to the survivor regions, by their new age. */
final class AgeTable {
  private final long[] words = new long[Header.MAX_AGE + 1];

  void add(int age, long size) {
    words[age] += size;
  }

  long wordsOfAge(int age) {
    return words[age];
  }
}
