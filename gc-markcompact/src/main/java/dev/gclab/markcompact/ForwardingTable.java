package dev.gclab.markcompact;

import static dev.gclab.markcompact.LiveWords.cellOf;

/**
 * New addresses, without touching the objects: one entry for each mark-bit cell.
 *
 * <p>The objects that start in a cell stay together, so each one's new address is the cell's entry
 * plus the live words before it in the cell.
 *
 * <pre>
 *   words        a a . . b b b . c c      with entry 40, a goes to 40 + 0,
 *   live words   1 1 0 0 1 1 1 0 1 1      b to 40 + 2 and c to 40 + 5
 * </pre>
 */
final class ForwardingTable {
  private final LiveWords liveWords;
  private final int[] entries;

  ForwardingTable(LiveWords liveWords, long heapWords) {
    this.liveWords = liveWords;
    this.entries = new int[cellOf(heapWords)];
  }

  /** Sends {@code first}, the first live object to start in its cell, and the others behind it. */
  void forward(long first, long destination) {
    // An object from an earlier cell may spill into this one, and its words will be counted too.
    entries[cellOf(first)] = (int) (destination - liveWords.countBefore(first));
  }

  long forwardee(long object) {
    return entries[cellOf(object)] + liveWords.countBefore(object);
  }
}
