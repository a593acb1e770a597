package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.markcompact.Plan.Move;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * One worker's regions. Their live objects, in address order, fill them from the lowest up.
 *
 * <p>The unit is the block: all objects that start in one mark-bit cell. A block that does not fit
 * closes the target region, whose tail stays unused. It fits at the latest in the region that it
 * comes from.
 */
final class Slice {
  private final HeapSpace space;
  private final MarkingContext marks;
  private final Plan plan;
  private final Counters counters;
  private final List<Region> regions;

  /** What phase 4 must do, in order. No move reads or writes across the end of a region. */
  final List<Move> moves = new ArrayList<>();

  private final Iterator<Region> targets;
  private Region target;

  /** Where the next block goes. */
  private long compactPoint;

  // The start of the move that is being planned.
  private long moveFrom;
  private long moveDestination;

  Slice(HeapSpace space, MarkingContext marks, Plan plan, Counters counters, List<Region> regions) {
    this.space = space;
    this.marks = marks;
    this.plan = plan;
    this.counters = counters;
    this.regions = regions;
    this.targets = regions.iterator();
    this.target = targets.next();
    this.compactPoint = target.bottom();
  }

  void plan() {
    for (Region source : regions) {
      if (!marks.mustWalk(source)) {
        continue;
      }
      long objects = marks.expandPairs(source);
      if (objects > 0) {
        counters.liveObjects.add(objects);
        startMove(source.bottom());
        placeBlocks(source);
        endMove(source.top());
      }
    }
    plan.setNewTop(target, compactPoint);
  }

  /**
   * Cuts a region's live words into blocks. A block's last object may spill into later cells, so a
   * block is placed only when the next one starts.
   *
   * <pre>
   *   cells    | . a a . b b | b b . c c . | . . . . . . | d d . . . . |
   *   blocks   | a and b         | c                     | d           |
   * </pre>
   */
  private void placeBlocks(Region source) {
    // The block that is being measured: where it begins, and its live words so far.
    long block = source.bottom();
    long words = 0;
    for (long cell = source.bottom(), top = source.top(); cell < top; cell += CELL_BITS) {
      long starts = marks.markBitsAt(cell);
      long live = marks.liveWords().cellAt(cell);
      if (starts != 0) {
        // The live words below this cell's first object still belong to the previous block. They
        // fill the cell from its start, and the next block begins where they end.
        long spilled = live & (Long.lowestOneBit(starts) - 1);
        place(block, words + Long.bitCount(spilled));
        block = cell + Long.bitCount(spilled);
        words = Long.bitCount(live & ~spilled);
      } else {
        words += Long.bitCount(live);
      }
    }
    place(block, words);
  }

  private void place(long block, long words) {
    if (words == 0) {
      return;
    }
    if (compactPoint + words > target.end()) {
      endMove(block);
      closeTarget();
      startMove(block);
    }
    assert compactPoint <= block : "regular objects only move down";
    plan.forwarding.forward(block, compactPoint);
    // Young pauses need to know where objects start. Noting it now saves a walk afterwards.
    space.blockOffsets().record(compactPoint, compactPoint + words);
    compactPoint += words;
  }

  private void closeTarget() {
    if (compactPoint < target.end()) {
      counters.regionTails.increment();
      counters.tailWords.add(target.end() - compactPoint);
    }
    plan.setNewTop(target, compactPoint);
    target = targets.next();
    compactPoint = target.bottom();
  }

  private void startMove(long from) {
    moveFrom = from;
    moveDestination = compactPoint;
  }

  private void endMove(long end) {
    if (compactPoint > moveDestination) {
      moves.add(new Move(moveFrom, end, moveDestination));
    }
  }
}
