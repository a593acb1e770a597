package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;
import static dev.gclab.markbits.MarkBitmap.LOG_CELL_BITS;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.markbits.MarkBitmap;
import dev.gclab.markcompact.traversal.Frontier;
import dev.gclab.markcompact.traversal.MarkedObjects;

/**
 * Which objects and which words are live, in two bitmaps with a bit for each word.
 *
 * <p>Phase 1 marks the first and the last word of each live object. From those pairs phase 2 works
 * out the live words of the regular regions, and leaves only their first words marked.
 *
 * <pre>
 *                   words        a a . . b b b b . c
 *   after phase 1   mark bits    1 1 0 0 1 0 0 1 0 1
 *   after phase 2   mark bits    1 0 0 0 1 0 0 0 0 1
 *                   live words   1 1 0 0 1 1 1 1 0 1
 * </pre>
 *
 * <p>An object of one word, such as c, has a single bit, which looks like half a pair. So phase 1
 * notes its cell, and only in those cells does phase 2 read any header.
 */
final class MarkingContext {
  private final HeapSpace space;
  private final MarkCompact settings;
  private final MarkBitmap marks;

  /** Phase 1 has no use for it, and lends it to the work lists as scratch space. */
  private final MarkBitmap liveWords;

  /** A bit for each cell of the mark bitmap. */
  private final MarkBitmap cellsWithOneWordObjects;

  MarkingContext(HeapSpace space, MarkCompact settings) {
    this.space = space;
    this.settings = settings;
    this.marks = new MarkBitmap(space.memory().size());
    this.liveWords = new MarkBitmap(space.memory().size());
    this.cellsWithOneWordObjects = new MarkBitmap(space.memory().size() / CELL_BITS);
  }

  /** Forgets what the last marking counted and noted. Phase 4 has cleared its marks already. */
  void beginMarking() {
    for (Region region : space.regions()) {
      region.setLiveWords(0);
    }
    cellsWithOneWordObjects.clearRange(0, cellsWithOneWordObjects.size());
  }

  /**
   * Marks an object, and returns whether it was unmarked. One worker at a time marks in a region.
   */
  boolean mark(long object, long size) {
    if (size == 1) {
      // Regions of under 4,096 words share a word of these notes, so here two workers can meet.
      cellsWithOneWordObjects.markAtomically(object / CELL_BITS);
    }
    return marks.markPair((int) object, (int) (object + size - 1));
  }

  /** Returns whether the object that starts at this address is live. */
  boolean isMarked(long object) {
    return marks.isMarked(object);
  }

  /** The dead-region shortcut: where nothing lives there are no bits to find, or to clear. */
  boolean mustWalk(Region region) {
    return region.hasLive() || !settings.deadRegionShortcut();
  }

  /**
   * Turns a regular region's pairs into first words and live words. Returns its live objects. In
   * this cell, a began in an earlier one, and d goes on into the next:
   *
   * <pre>
   *   words             a a . b b b c . d d
   *   bits              0 1 0 1 0 1 1 0 1 0
   *   oneWordObjects    0 0 0 0 0 0 1 0 0 0
   *   pairs             0 1 0 1 0 1 0 0 1 0
   *   allButLastWords   1 0 0 1 1 0 0 0 1 1      starts switched on, being inside a
   *   firstWords        0 0 0 1 0 0 1 0 1 0
   *   live words        1 1 0 1 1 1 1 0 1 1
   * </pre>
   */
  long expandPairs(Region region) {
    long objects = 0;
    // All ones while an object from an earlier cell has not ended yet.
    long inside = 0;
    char[] positions = new char[CELL_BITS];
    for (long cell = region.bottom(), top = region.top(); cell < top; cell += CELL_BITS) {
      long bits = marks.cellAt(cell);
      if ((bits | inside) != 0) {
        long oneWordObjects = findOneWordObjects(cell, bits, inside != 0, positions);
        long pairs = bits & ~oneWordObjects;
        long allButLastWords = runningXor(pairs) ^ inside;
        long firstWords = (pairs & allButLastWords) | oneWordObjects;
        marks.setCell(cell, firstWords);
        liveWords.setCell(cell, allButLastWords | bits);
        objects += Long.bitCount(firstWords);
        // The top bit says whether an object goes on into the next cell. This copies it to all 64.
        inside = allButLastWords >> (CELL_BITS - 1);
      }
    }
    assert inside == 0 : "a regular object ends in the region where it starts";
    return objects;
  }

  /**
   * Returns those of a cell's mark bits that are whole objects. {@code positions} is scratch space.
   */
  private long findOneWordObjects(
      long cell, long bits, boolean startsInsideObject, char[] positions) {
    if (!cellsWithOneWordObjects.isMarked(cell / CELL_BITS)) {
      return 0;
    }
    int count = settings.decoder().decode(bits, 0, positions, 0);
    long found = 0;
    for (int i = startsInsideObject ? 1 : 0; i < count; i++) {
      if (space.sizeOf(cell + positions[i]) == 1) {
        found |= 1L << positions[i];
      } else {
        i++; // The next bit is this object's last word.
      }
    }
    return found;
  }

  /**
   * Makes each bit the exclusive-or of itself and all lower bits. So each first word switches the
   * result on, and each last word switches it off.
   */
  private static long runningXor(long bits) {
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
  }

  /** Returns the mark bits of the cell that holds {@code address}. */
  long markBitsAt(long address) {
    return marks.cell((int) address >>> LOG_CELL_BITS);
  }

  /** Returns the bitmap of live words. */
  MarkBitmap liveWords() {
    return liveWords;
  }

  /** Returns what the workers' work lists share. */
  Frontier newFrontier() {
    return new Frontier(space, marks, liveWords, settings.decoder());
  }

  /** Returns a walk for one worker, with the decoder that the settings name. */
  MarkedObjects newWalk() {
    return new MarkedObjects(space.memory(), marks, liveWords, settings.decoder());
  }

  void reset(Region region) {
    if (region.state().isHumongous()) {
      // Only its object's first or last word can be marked.
      marks.clear(region.bottom());
      marks.clear(region.top() - 1);
    } else {
      marks.clearRange(region.bottom(), region.end());
      if (region.hasLive()) {
        liveWords.clearRange(region.bottom(), region.end());
      }
    }
  }
}
