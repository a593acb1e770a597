package dev.gclab.markbits;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.cellOf;
import static dev.gclab.markbits.MarkBitmap.firstBitOf;
import static dev.gclab.markbits.MarkBitmap.maskFrom;
import static dev.gclab.markbits.MarkBitmap.maskTo;

import java.util.Objects;
import java.util.function.LongConsumer;

/**
 * Finds the set bits of a range in ascending order, a batch at a time, and allocates nothing.
 *
 * <pre>{@code
 * iterator.reset(from, to);
 * for (int count; (count = iterator.nextBatch()) > 0; ) {
 *   for (int i = 0; i < count; i++) {
 *     visit(iterator.get(i));
 *   }
 * }
 * }</pre>
 *
 * <p>An iterator belongs to one thread. It may miss changes to cells within the current batch.
 */
public final class CellIterator {
  private static final int BATCH_CELLS = 32;

  private final long[] cells;
  private final CellDecoder decoder;
  private final int[] positions = new int[BATCH_CELLS * CELL_BITS];

  private long from;
  private long to;
  private long batchBase;
  private int batchSize;

  /** Creates an iterator over the caller's own cells, which it neither copies nor changes. */
  public CellIterator(long[] cells, CellDecoder decoder) {
    this.cells = Objects.requireNonNull(cells);
    this.decoder = Objects.requireNonNull(decoder);
  }

  /** Starts again on the bits in {@code [from, to)}. */
  public void reset(long from, long to) {
    Objects.checkFromToIndex(from, to, firstBitOf(cells.length));
    this.from = from;
    this.to = to;
    this.batchSize = 0;
  }

  /** Decodes the next set bits and returns how many there are: 0 only at the end of the range. */
  public int nextBatch() {
    int count = 0;
    while (count == 0 && from < to) {
      int first = cellOf(from);
      batchBase = firstBitOf(first);
      long end = Math.min(to, batchBase + BATCH_CELLS * CELL_BITS);
      int last = cellOf(end - 1);
      for (int index = first; index <= last; index++) {
        long cell = cells[index];
        if (index == first) {
          cell &= maskFrom(from);
        }
        if (index == last) {
          cell &= maskTo(end);
        }
        count = decoder.decode(cell, (index - first) * CELL_BITS, positions, count);
      }
      from = end;
    }
    batchSize = count;
    return count;
  }

  /** Returns the set bit at {@code index} of the current batch. */
  public long get(int index) {
    return batchBase + positions[Objects.checkIndex(index, batchSize)];
  }

  /** Calls {@code action} with each set bit in {@code [from, to)}. */
  public void forEach(long from, long to, LongConsumer action) {
    reset(from, to);
    for (int count = nextBatch(); count > 0; count = nextBatch()) {
      for (int i = 0; i < count; i++) {
        action.accept(get(i));
      }
    }
  }
}
