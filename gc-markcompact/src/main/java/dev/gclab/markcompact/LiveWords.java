package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.LOG_CELL_BITS;

import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Region;
import dev.gclab.markbits.MarkBitmap;
import java.util.Arrays;

/**
 * A bit for every word of every live regular object, so that sizes can be had by counting bits.
 *
 * <p>Phase 2 writes them, region by region. Marking could, but there each object would cost a
 * second atomic on a cache line that other workers want too. Nothing clears them after a pause, so
 * they mean something only in the regions that the current one has planned.
 *
 * <pre>
 *   words        a a . . b b b . c
 *   mark bits    1 0 0 0 1 0 0 0 1
 *   last words   0 1 0 0 0 0 1 0 1
 *   live words   1 1 0 0 1 1 1 0 1
 * </pre>
 */
final class LiveWords {
  private final Memory memory;
  private final MarkBitmap marks;
  private final long[] cells;

  LiveWords(Memory memory, MarkBitmap marks) {
    this.memory = memory;
    this.marks = marks;
    this.cells = new long[cellOf(memory.size())];
  }

  static int cellOf(long address) {
    return (int) (address >>> LOG_CELL_BITS);
  }

  /** Returns the bits of the cell that holds {@code address}. */
  long cellAt(long address) {
    return cells[cellOf(address)];
  }

  /** Returns the live words below {@code address} in its cell. */
  long countBefore(long address) {
    return Long.bitCount(cellAt(address) & ((1L << address) - 1));
  }

  /** Makes all that is in use in {@code region} live. */
  void setAll(Region region) {
    int last = cellOf(region.top() - 1);
    Arrays.fill(cells, cellOf(region.bottom()), last, -1L);
    cells[last] = -1L >>> -region.top();
  }

  /** Makes the words of the region's live {@code objects} live, and returns how many those are. */
  long find(Region region, LiveObjects objects) {
    Arrays.fill(cells, cellOf(region.bottom()), cellOf(region.top() - 1) + 1, 0);
    long found = 0;
    for (int count = objects.nextBatch(); count > 0; count = objects.nextBatch()) {
      setLastWords(objects, count);
      found += count;
    }
    fillInObjects(region);
    return found;
  }

  /** Store only: reading each cell back would have to wait for the previous object's header. */
  private void setLastWords(LiveObjects objects, int count) {
    int cell = cellOf(objects.get(0));
    long lastWords = cells[cell];
    for (int i = 0; i < count; i++) {
      long object = objects.get(i);
      long last = object + ObjectLayout.size(memory, object, memory.load(object)) - 1;
      int allIfSameCell = (cellOf(last) - cell - 1) >> 31;
      cell = cellOf(last);
      lastWords = (lastWords & allIfSameCell) | 1L << last;
      cells[cell] = lastWords;
    }
  }

  /**
   * Subtracting an object's mark bit from its last word's bit sets all the bits in between, so one
   * subtraction fills in a whole cell. An object that reaches into the next cell borrows from it.
   */
  private void fillInObjects(Region region) {
    long borrow = 0;
    for (long cell = region.bottom(), top = region.top(); cell < top; cell += CELL_BITS) {
      long allButLastWords = cellAt(cell) - marks.cellAt(cell) - borrow;
      cells[cellOf(cell)] |= allButLastWords;
      borrow = allButLastWords >>> (CELL_BITS - 1);
    }
  }
}
