package dev.gclab.markbits;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.LOG_CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.cellOf;
import static dev.gclab.markbits.MarkBitmap.firstBitOf;
import static dev.gclab.markbits.MarkBitmap.maskFrom;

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
  /** Cells are decoded in blocks, as many to a block as one word can summarize. */
  private static final int BLOCK_CELLS = Long.SIZE;

  /** A batch spans no more cells than 16-bit positions can reach. */
  private static final int MAX_BATCH_CELLS = (1 << Character.SIZE) / CELL_BITS;

  /** Long batches: the caller's loop mispredicts its exit once a batch, so gather this many. */
  private static final int ENOUGH_BITS = 512;

  /** A block with fewer set bits than this has many empty cells. */
  private static final int SPARSE_BLOCK_BITS = 2 * BLOCK_CELLS;

  private final long[] cells;
  private final CellDecoder decoder;
  private final char[] positions = new char[ENOUGH_BITS + BLOCK_CELLS * CELL_BITS];

  private long from;
  private long to;
  private long batchBase;
  private int batchSize;

  /** Whether the last block was sparse: a guess about the next, which affects only speed. */
  private boolean sparse;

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
      count = decodeBatch();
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
    Objects.requireNonNull(action);
    reset(from, to);
    for (int count = nextBatch(); count > 0; count = nextBatch()) {
      for (int i = 0; i < count; i++) {
        action.accept(get(i));
      }
    }
  }

  /** Decodes from {@code from} on, advances it, and returns the number of bits found, if any. */
  private int decodeBatch() {
    int first = cellOf(from);
    int limit = first + Math.min(cellOf(to - 1) - first + 1, MAX_BATCH_CELLS);
    batchBase = firstBitOf(first);
    int count = decoder.decode(cells[first] & maskFrom(from), 0, positions, 0);
    int next = first + 1;
    while (next < limit && count < ENOUGH_BITS) {
      int end = next + Math.min(limit - next, BLOCK_CELLS);
      int base = (next - first) * CELL_BITS;
      int before = count;
      count = sparse ? decodeSparse(next, end, base, count) : decodeDense(next, end, base, count);
      sparse = count - before < SPARSE_BLOCK_BITS;
      next = count == before ? skipEmptyCells(end, limit) : end;
    }
    from = firstBitOf(next);
    return dropBitsPastRange(count);
  }

  private int decodeDense(int start, int end, int base, int count) {
    for (int index = start; index < end; index++, base += CELL_BITS) {
      long cell = cells[index];
      if (cell != 0) {
        count = decoder.decode(cell, base, positions, count);
      }
    }
    return count;
  }

  /** Summary word: where empty cells are common, a branch on each would often mispredict. */
  private int decodeSparse(int start, int end, int base, int count) {
    for (long summary = summarize(start, end); summary != 0; summary &= summary - 1) {
      int offset = Long.numberOfTrailingZeros(summary);
      count = decoder.decode(cells[start + offset], base + offset * CELL_BITS, positions, count);
    }
    return count;
  }

  /** Returns a bit for each cell, set unless it is empty. Only zero has 64 leading zeros. */
  private long summarize(int start, int end) {
    long empty = -1;
    for (int index = end - 1; index >= start; index--) {
      empty = 2 * empty + (Long.numberOfLeadingZeros(cells[index]) >>> LOG_CELL_BITS);
    }
    return ~empty;
  }

  /** Empty runs: after an empty block more emptiness is likely, and a branch is cheap again. */
  private int skipEmptyCells(int index, int limit) {
    while (index < limit && cells[index] == 0) {
      index++;
    }
    return index;
  }

  /** The range's last cell is decoded whole, which keeps masks out of the loops. */
  private int dropBitsPastRange(int count) {
    while (count > 0 && batchBase + positions[count - 1] >= to) {
      count--;
    }
    return count;
  }
}
