package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import java.util.Iterator;

/**
 * Plans one slice: its live objects, in address order, fill its regions from the lowest up.
 *
 * <p>The unit is the block: all objects that start in one mark-bit cell. A block that does not fit
 * closes the target region, whose tail stays unused. It fits at the latest in the region that it
 * comes from.
 */
final class SlicePlanner {
  private final HeapSpace space;
  private final MarkingContext marks;
  private final Plan plan;
  private final LiveWords liveWords;
  private final Counters counters;
  private final Slice slice;
  private final Iterator<Region> targets;

  private Region target;
  private long compactPoint;

  // The Move under way, for phase 4: it ends with its source region or its target region.
  private long moveFrom;
  private long moveDestination;

  SlicePlanner(HeapSpace space, MarkingContext marks, Plan plan, Counters counters, Slice slice) {
    this.space = space;
    this.marks = marks;
    this.plan = plan;
    this.liveWords = plan.liveWords();
    this.counters = counters;
    this.slice = slice;
    this.targets = slice.regions().iterator();
    this.target = targets.next();
    this.compactPoint = target.bottom();
  }

  void plan(int worker) {
    for (Region source : slice.regions()) {
      if (marks.mustWalk(source) && hasMarks(source)) {
        findLiveWords(source, worker);
        startMove(source.bottom());
        placeBlocks(source.bottom(), source.top());
        endMove(source.top());
      }
    }
    plan.setNewTop(target, compactPoint);
  }

  /** Without the shortcut, this scan is how a dead region is found out. */
  private boolean hasMarks(Region source) {
    return marks.bitmap().nextMarked(source.bottom(), source.top()) < source.top();
  }

  private void findLiveWords(Region source, int worker) {
    if (source.liveWords() == source.usedWords()) {
      // Dense region: liveness says that every word is live, so no object need be read.
      liveWords.setAll(source);
      counters.liveObjects.add(marks.bitmap().count(source.bottom(), source.top()));
    } else {
      LiveObjects objects = marks.objectsIn(source.bottom(), source.top(), worker);
      counters.liveObjects.add(liveWords.find(source, objects));
    }
  }

  /** A block's size is the count of live words from its first object to the next block's. */
  private void placeBlocks(long bottom, long top) {
    long block = bottom;
    long words = 0;
    for (long cell = bottom; cell < top; cell += CELL_BITS) {
      long markBits = marks.bitmap().cellAt(cell);
      if (markBits != 0) {
        long next = cell + Long.numberOfTrailingZeros(markBits);
        // The live words below next end the block before, so the new one must not count them.
        long spill = liveWords.countBefore(next);
        place(block, words + spill);
        block = next;
        words = -spill;
      }
      words += Long.bitCount(liveWords.cellAt(cell));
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
      slice.moves().add(new Move(moveFrom, end, moveDestination));
    }
  }
}
