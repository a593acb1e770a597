package dev.gclab.markcompact.traversal;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.LOG_CELL_BITS;

import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.MarkBitmap;

/**
 * The objects that wait for their region to be claimed, as a bit at the address of each. A bitmap
 * sorts them and drops duplicates for nothing, and never has to grow.
 *
 * <p>So that a few bits are found quickly, each <em>span</em> of 64 cells has a summary, with a bit
 * for each cell that is not empty. With cells of four bits, a span would be:
 *
 * <pre>
 *   cells     0 0 0 0 | 0 1 0 1 | 0 0 0 0 | 1 0 0 0
 *   summary      0         1         0         1
 * </pre>
 *
 * <p>A region that is smaller than a span has a summary to itself, and uses only some of its bits.
 */
final class WaitingObjects {
  static final int MAX_SPAN_WORDS = CELL_BITS * CELL_BITS;

  /** Shared with the other queues, each of which touches only the cells of its own regions. */
  private final MarkBitmap waiting;

  /** Only those of this queue's regions, so that no two queues write to one cache line. */
  private final long[] summaries;

  private final int logSpanWords;
  private final int logRegionWords;
  private final int logQueues;
  private final MarkBitmap marks;
  private final CellDecoder decoder;

  // What the decoder finds in one span. It needs room for a cell more.
  private final char[] filledCells = new char[2 * CELL_BITS];
  private final char[] offsets = new char[MAX_SPAN_WORDS + CELL_BITS];

  WaitingObjects(
      MarkBitmap waiting, MarkBitmap marks, CellDecoder decoder, int logRegionWords, int queues) {
    this.waiting = waiting;
    this.marks = marks;
    this.decoder = decoder;
    this.logSpanWords = Math.min(2 * LOG_CELL_BITS, logRegionWords);
    this.logRegionWords = logRegionWords;
    this.logQueues = Integer.numberOfTrailingZeros(queues);
    this.summaries = new long[summaryOf((int) marks.size() - 1) + 1];
  }

  void add(int[] objects, int from, int to) {
    for (int i = from; i < to; i++) {
      int cell = objects[i] >>> LOG_CELL_BITS;
      waiting.mark(objects[i]);
      // Java shifts by the low six bits only, which are the cell's position in its span.
      summaries[summaryOf(objects[i])] |= 1L << cell;
    }
  }

  /**
   * Moves the objects in {@code [from, to)} to {@code batch}, a span at a time, until it has
   * enough. Returns the address that it got to.
   */
  int take(int from, int to, Batch batch) {
    int span = from;
    for (int index = summaryOf(from); span < to && !batch.hasEnough(); index++) {
      if (summaries[index] != 0) {
        takeSpan(span, summaries[index], batch);
        summaries[index] = 0;
      }
      span += 1 << logSpanWords;
    }
    return span;
  }

  /**
   * Numbers the spans as if the other queues' regions were not there. With two queues and four
   * spans to a region, regions 1, 3 and 5 of the second have the summaries 0-3, 4-7 and 8-11.
   */
  private int summaryOf(int address) {
    int ownRegionsBelow = address >>> logRegionWords >>> logQueues;
    int offset = address & ((1 << logRegionWords) - 1);
    return (ownRegionsBelow << logRegionWords | offset) >>> logSpanWords;
  }

  /** Objects that have been marked meanwhile are dropped, a cell at a time. */
  private void takeSpan(int span, long summary, Batch batch) {
    // The address that the summary's bit 0 stands for. Only a small region starts above it.
    int base = span & -MAX_SPAN_WORDS;
    int cellCount = decoder.decode(summary, 0, filledCells, 0);
    int count = 0;
    for (int i = 0; i < cellCount; i++) {
      int cell = (base >>> LOG_CELL_BITS) + filledCells[i];
      long unmarked = waiting.cell(cell) & ~marks.cell(cell);
      waiting.setCell((long) cell * CELL_BITS, 0);
      count = decoder.decode(unmarked, filledCells[i] * CELL_BITS, offsets, count);
    }
    for (int i = 0; i < count; i++) {
      batch.add(base + offsets[i]);
    }
  }
}
