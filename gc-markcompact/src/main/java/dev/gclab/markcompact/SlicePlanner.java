package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.BlockOffsetTable;
import dev.gclab.heap.region.Region;
import java.util.Iterator;
import java.util.List;

/**
 * Plans one slice: its live objects, in address order, fill its regions from the lowest up.
 *
 * <p>The unit is the block: all objects that start in one mark-bit cell. Its size is the count of
 * live-word bits up to the next block. A block that does not fit closes the target region, whose
 * tail stays unused. It fits at the latest in the region that it comes from.
 */
final class SlicePlanner {
  private final MarkingContext marks;
  private final Plan plan;
  private final BlockOffsetTable blockOffsets;
  private final Counters counters;
  private final List<Region> slice;
  private final Iterator<Region> targets;
  private final List<Move> moves;

  private Region target;
  private long compactPoint;

  // The start of the move under way.
  private long moveFrom;
  private long moveDestination;

  SlicePlanner(
      HeapSpace space,
      MarkingContext marks,
      Plan plan,
      Counters counters,
      List<Region> slice,
      List<Move> moves) {
    this.marks = marks;
    this.plan = plan;
    this.blockOffsets = space.blockOffsets();
    this.counters = counters;
    this.slice = slice;
    this.targets = slice.iterator();
    this.moves = moves;
    this.target = targets.next();
    this.compactPoint = target.bottom();
  }

  void plan() {
    for (Region source : slice) {
      if (source.usedWords() > 0 && marks.mustWalk(source)) {
        startMove(source.bottom());
        placeBlocks(source.bottom(), source.top());
        endMove(source.top());
      }
    }
    plan.setNewTop(target, compactPoint);
  }

  private void placeBlocks(long bottom, long top) {
    long block = bottom;
    long words = 0;
    for (long cell = bottom; cell < top; cell += CELL_BITS) {
      long starts = marks.starts.cellAt(cell);
      long live = marks.liveWords.cellAt(cell);
      if (starts != 0) {
        long spill = live & (Long.lowestOneBit(starts) - 1);
        place(block, words + Long.bitCount(spill));
        block = cell + Long.numberOfTrailingZeros(starts);
        words = 0;
        live ^= spill;
      }
      words += Long.bitCount(live);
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
    plan.forwarding().forward(block, compactPoint);
    blockOffsets.record(compactPoint, compactPoint + words);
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
    moves.add(new Move(moveFrom, end, moveDestination));
  }
}
