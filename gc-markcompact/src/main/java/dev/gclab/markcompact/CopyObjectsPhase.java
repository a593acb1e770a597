package dev.gclab.markcompact;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.List;

/** Phase 4: moves the objects, then clears the mark bits and brings the regions up to date. */
final class CopyObjectsPhase {
  private final HeapSpace space;
  private final Memory memory;
  private final Regions regions;
  private final MarkingContext marks;
  private final Plan plan;
  private final Counters counters;

  CopyObjectsPhase(HeapSpace space, MarkingContext marks, Plan plan, Counters counters) {
    this.space = space;
    this.memory = space.memory();
    this.regions = space.regions();
    this.marks = marks;
    this.plan = plan;
    this.counters = counters;
  }

  void run(PauseContext pause) {
    pause.phase(Phases.REGULAR_OBJECTS, this::copyRegularObjects);
    pause.phase(Phases.HUMONGOUS_OBJECTS, this::copyHumongousObjects);
    pause.phase(Phases.RESET_BITMAP, this::resetBitmap);
    pause.phase(Phases.REBUILD_REGION_SETS, this::rebuildRegionSets);
  }

  private void copyRegularObjects() {
    space.workers().forEach(plan.slices, (worker, slice) -> slice.moves().forEach(this::slide));
  }

  /** Copies runs of live words, so neighbours move as one and no header is read. */
  private void slide(Move move) {
    long to = move.destination();
    long moved = 0;
    for (long cell = move.from() & -CELL_BITS; cell < move.end(); cell += CELL_BITS) {
      long live = plan.liveWords().cellAt(cell) & move.wordsOf(cell);
      while (live != 0) {
        // Adding its lowest bit carries through the lowest run, and stops just past it.
        long pastRun = live + Long.lowestOneBit(live);
        long from = cell + Long.numberOfTrailingZeros(live);
        long words = cell + Long.numberOfTrailingZeros(pastRun) - from;
        if (from != to) {
          memory.copy(from, to, words);
          moved += words;
        }
        to += words;
        live &= pastRun;
      }
    }
    counters.wordsMoved.add(moved);
  }

  /** One at a time, as each may land where the one before it was. */
  private void copyHumongousObjects() {
    for (Move move : plan.humongousMoves) {
      memory.copy(move.from(), move.destination(), move.words());
      space.blockOffsets().record(move.destination(), move.destination() + move.words());
      counters.wordsMoved.add(move.words());
      counters.humongousMoves.increment();
    }
  }

  private void resetBitmap() {
    List<Region> walked = regions.matching(marks::mustWalk);
    space.workers().forEach(walked, (worker, region) -> marks.reset(region));
    counters.regionsWalked.add(walked.size());
  }

  private void rebuildRegionSets() {
    for (Region region : regions) {
      if (!region.state().isHumongous()) {
        rebuildRegular(region);
      } else if (!region.hasLive()) {
        regions.reclaim(region);
      }
    }
    for (Move move : plan.humongousMoves) {
      regions.humongousSpan(regions.containing(move.from())).forEach(regions::reclaim);
      regions.claimHumongousAt(regions.containing(move.destination()), move.words());
    }
    for (Region region : regions) {
      region.setLiveWords(region.usedWords());
      counters.liveWords.add(region.usedWords());
    }
  }

  private void rebuildRegular(Region region) {
    if (!plan.leavesEmpty(region)) {
      if (region.state() != RegionState.OLD) {
        regions.transition(region, RegionState.OLD);
      }
      region.setTop(plan.newTop(region));
    } else if (region.state() != RegionState.EMPTY) {
      regions.reclaim(region);
    }
  }
}
