package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.LOG_CELL_BITS;

import dev.gclab.markbits.MarkBitmap;

/**
 * New addresses, without touching the objects: one entry for each mark-bit cell.
 *
 * <p>The objects that start in a cell stay together, so each one's new address is the cell's entry
 * plus the live words before it in the cell.
 */
final class ForwardingTable {
  private final MarkBitmap liveWords;
  private final int[] entries;

  ForwardingTable(MarkBitmap liveWords) {
    this.liveWords = liveWords;
    this.entries = new int[(int) (liveWords.size() >>> LOG_CELL_BITS)];
  }

  /** Sends {@code first}, the first live object to start in its cell, and the others behind it. */
  void forward(long first, long destination) {
    // An object from an earlier cell may spill into this one, and its words will be counted too.
    entries[(int) (first >>> LOG_CELL_BITS)] = (int) (destination - liveWordsBefore(first));
  }

  long forwardee(long object) {
    return entries[(int) (object >>> LOG_CELL_BITS)] + liveWordsBefore(object);
  }

  private long liveWordsBefore(long object) {
    return Long.bitCount(liveWords.cellAt(object) & ~(-1L << object));
  }
}
