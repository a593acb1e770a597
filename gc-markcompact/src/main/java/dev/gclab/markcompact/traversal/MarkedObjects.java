package dev.gclab.markcompact.traversal;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.CellIterator;
import dev.gclab.markbits.MarkBitmap;
import java.util.function.LongUnaryOperator;

/**
 * One worker's walk over the live objects of a range, in address order, once phase 2 has found
 * them: Shenandoah's {@code marked_object_iterate}.
 *
 * <p>That is all that a phase needs to know. The rest of this class is about walking fast.
 */
public final class MarkedObjects {

  private static final int WINDOW_CELLS = 512;

  private final Memory memory;
  private final MarkBitmap liveWords;
  private final CellIterator starts;

  /** For a window of the heap, a bit wherever a run of live words starts or has just ended. */
  private final long[] edgeCells = new long[WINDOW_CELLS + 1];

  private final CellIterator edges;

  public MarkedObjects(Memory memory, MarkBitmap marks, MarkBitmap liveWords, CellDecoder decoder) {
    this.memory = memory;
    this.liveWords = liveWords;
    this.starts = marks.iterator(decoder);
    this.edges = new CellIterator(edgeCells, decoder);
  }

  /** Takes runs of live words. */
  public interface RunVisitor {
    void visit(long start, long words);
  }

  /**
   * Points each reference in the live objects that start in {@code [from, to)} to the address that
   * {@code update} returns for its object, as a pass over the roots does for those.
   */
  public void updateReferences(long from, long to, LongUnaryOperator update) {
    Memory memory = this.memory;
    starts.forEach(from, to, object -> updateObject(memory, (int) object, update));
  }

  /** Does the same for the slots {@code [from, to)}. */
  public void updateSlots(long from, long to, LongUnaryOperator update) {
    updateSlots(memory, (int) from, (int) to, update);
  }

  private static void updateObject(Memory memory, int object, LongUnaryOperator update) {
    long header = memory.load(object);
    if (Header.shortSize(header) == 0) {
      int end = (int) ObjectLayout.slotsEnd(memory, object, header);
      updateSlots(memory, (int) ObjectLayout.firstSlot(object, header), end, update);
      return;
    }
    // This counts by shifting a bit. Given a plain count, the JIT prepares for a long loop, and for
    // two or three slots that costs more than the loop.
    int slot = object;
    for (int left = 1 << Header.shortSlots(header); (left >>>= 1) != 0; ) {
      Slot.update(memory, ++slot, update);
    }
  }

  private static void updateSlots(Memory memory, int from, int to, LongUnaryOperator update) {
    for (int slot = from; slot < to; slot++) {
      Slot.update(memory, slot, update);
    }
  }

  /** Visits the live words in {@code [from, to)}, with neighbours joined into runs. */
  public void forEachRun(long from, long to, RunVisitor visitor) {
    CellIterator edges = this.edges;
    for (long window = from & -CELL_BITS; window < to; window += WINDOW_CELLS * CELL_BITS) {
      findEdges(window, Math.max(from, window), Math.min(to, window + WINDOW_CELLS * CELL_BITS));
      long start = -1;
      for (int count; (count = edges.nextBatch()) > 0; ) {
        // Starts and ends alternate, and a batch may stop between the two.
        int i = 0;
        if (start >= 0) {
          visitor.visit(window + start, edges.get(i++) - start);
        }
        for (; i + 1 < count; i += 2) {
          visitor.visit(window + edges.get(i), edges.get(i + 1) - edges.get(i));
        }
        start = i < count ? edges.get(i) : -1;
      }
    }
  }

  /**
   * Finds the edges of the runs in {@code [from, to)}: the bits that differ from the one before.
   *
   * <pre>
   *   live words   0 1 1 1 0 0 1 1 0
   *   edges        0 1 0 0 1 0 1 0 1      the runs are [1, 4) and [6, 8)
   * </pre>
   */
  private void findEdges(long window, long from, long to) {
    int count = 0;
    long previous = 0;
    for (long cell = window; cell < to; cell += CELL_BITS) {
      long live = liveWords.cellAt(cell);
      // The first and the last cell may reach outside the range.
      live &= cell < from ? -1L << from : -1L;
      live &= to - cell < CELL_BITS ? (1L << to) - 1 : -1L;
      edgeCells[count++] = live ^ (live << 1 | previous);
      // The bit before the next cell's first.
      previous = live >>> (CELL_BITS - 1);
    }
    edgeCells[count++] = previous;
    edges.reset(0, (long) count * CELL_BITS);
  }
}
