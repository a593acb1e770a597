package dev.gclab.markbits;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;

/**
 * A fixed number of bits in 64-bit cells.
 *
 * <p>Threads may share a cell only through the atomic methods. They may use the plain ones side by
 * side on ranges that meet at cell boundaries.
 */
public final class MarkBitmap {
  /** The bits in a cell. */
  public static final int CELL_BITS = Long.SIZE;

  /** Shifts a bit's index to its cell's. */
  public static final int LOG_CELL_BITS = 6;

  private static final long MAX_SIZE = (Integer.MAX_VALUE - 8L) * CELL_BITS;
  private static final VarHandle CELLS = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] cells;
  private final long size;

  /** Creates {@code size} clear bits. */
  public MarkBitmap(long size) {
    if (size < 0 || size > MAX_SIZE) {
      throw new IllegalArgumentException("size " + size + " is not in 0.." + MAX_SIZE);
    }
    this.cells = new long[cellOf(size + CELL_BITS - 1)];
    this.size = size;
  }

  /** Returns the number of bits. */
  public long size() {
    return size;
  }

  /** Returns whether the bit is set. */
  public boolean isMarked(long bit) {
    return (cells[checkedCellOf(bit)] >>> bit & 1) != 0;
  }

  /** Sets the bit, and returns whether it was clear. */
  public boolean mark(long bit) {
    int index = checkedCellOf(bit);
    long before = cells[index];
    cells[index] = before | 1L << bit;
    return (before >>> bit & 1) == 0;
  }

  /** Sets the bit, and returns true to the one thread that changed it. */
  public boolean markAtomically(long bit) {
    int index = checkedCellOf(bit);
    // Test before the atomic: a bit that is set already costs a load, and no exclusive cache line.
    for (long seen = cells[index]; (seen >>> bit & 1) == 0; seen = cells[index]) {
      if (CELLS.compareAndSet(cells, index, seen, seen | 1L << bit)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Sets {@code first} and {@code last}, which is no lower, unless {@code first} is set already.
   * Returns whether it was clear. It takes {@code int}s, as it is a marker's innermost step.
   */
  public boolean markPair(int first, int last) {
    int index = first >>> LOG_CELL_BITS;
    long seen = cells[index];
    if ((seen >>> first & 1) != 0) {
      return false;
    }
    if (last >>> LOG_CELL_BITS == index && last < size) {
      cells[index] = seen | 1L << first | 1L << last;
    } else {
      cells[checkedCellOf(last)] |= 1L << last;
      cells[index] = seen | 1L << first;
    }
    return true;
  }

  /** Clears the bit. */
  public void clear(long bit) {
    cells[checkedCellOf(bit)] &= ~(1L << bit);
  }

  /** Clears the bits in {@code [from, to)}. */
  public void clearRange(long from, long to) {
    Objects.checkFromToIndex(from, to, size);
    if (from == to) {
      return;
    }
    int first = cellOf(from);
    int last = cellOf(to - 1);
    if (first == last) {
      cells[first] &= ~(maskFrom(from) & maskTo(to));
    } else {
      cells[first] &= ~maskFrom(from);
      Arrays.fill(cells, first + 1, last, 0L);
      cells[last] &= ~maskTo(to);
    }
  }

  /** Returns how many bits in {@code [from, to)} are set. */
  public long count(long from, long to) {
    Objects.checkFromToIndex(from, to, size);
    if (from == to) {
      return 0;
    }
    int first = cellOf(from);
    int last = cellOf(to - 1);
    long count = 0;
    for (int index = first; index <= last; index++) {
      count += Long.bitCount(cells[index]);
    }
    return count
        - Long.bitCount(cells[first] & ~maskFrom(from))
        - Long.bitCount(cells[last] & ~maskTo(to));
  }

  /** Returns the lowest set bit in {@code [from, to)}, or {@code to} if there is none. */
  public long nextMarked(long from, long to) {
    return next(from, to, 0L);
  }

  /** Returns the lowest clear bit in {@code [from, to)}, or {@code to} if there is none. */
  public long nextClear(long from, long to) {
    return next(from, to, -1L);
  }

  private long next(long from, long to, long flip) {
    Objects.checkFromToIndex(from, to, size);
    if (from == to) {
      return to;
    }
    int index = cellOf(from);
    int last = cellOf(to - 1);
    long cell = (cells[index] ^ flip) & maskFrom(from);
    while (cell == 0 && index < last) {
      cell = cells[++index] ^ flip;
    }
    return Math.min(to, firstBitOf(index) + Long.numberOfTrailingZeros(cell));
  }

  /** Returns the highest set bit in {@code [from, to)}, or {@code to} if there is none. */
  public long previousMarked(long from, long to) {
    Objects.checkFromToIndex(from, to, size);
    if (from == to) {
      return to;
    }
    int index = cellOf(to - 1);
    int first = cellOf(from);
    long cell = cells[index] & maskTo(to);
    while (cell == 0 && index > first) {
      cell = cells[--index];
    }
    long bit = firstBitOf(index + 1) - 1 - Long.numberOfLeadingZeros(cell);
    return bit >= from ? bit : to;
  }

  /** Returns the whole cell that holds {@code bit}. */
  public long cellAt(long bit) {
    return cells[checkedCellOf(bit)];
  }

  /** Returns the cell of the bits from {@code 64 * index} on. */
  public long cell(int index) {
    return cells[index];
  }

  /** Replaces the whole cell that holds {@code bit}. Bits past the size stay clear. */
  public void setCell(long bit, long cell) {
    int index = checkedCellOf(bit);
    cells[index] = index == cells.length - 1 ? cell & maskTo(size) : cell;
  }

  /** Returns a new iterator over these bits, for one thread to use again and again. */
  public CellIterator iterator(CellDecoder decoder) {
    return new CellIterator(cells, decoder);
  }

  private int checkedCellOf(long bit) {
    return cellOf(Objects.checkIndex(bit, size));
  }

  static int cellOf(long bit) {
    return (int) (bit >>> LOG_CELL_BITS);
  }

  static long firstBitOf(int cell) {
    return (long) cell << LOG_CELL_BITS;
  }

  /** The bits of its cell at and above {@code from}. Java takes shift counts modulo 64. */
  static long maskFrom(long from) {
    return -1L << from;
  }

  /** The bits below {@code to} in the cell of {@code to - 1}: all of them at a cell boundary. */
  static long maskTo(long to) {
    return -1L >>> -to;
  }
}
