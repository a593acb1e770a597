package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.markcompact.Plan.Move;
import dev.gclab.markcompact.traversal.MarkedObjects;
import java.util.List;

/** Phase 4: moves the objects, then clears the mark bits and brings the regions up to date. */
final class CopyObjectsPhase {
  private final HeapSpace space;
  private final Memory memory;
  private final Regions regions;
  private final MarkingContext marks;
  private final Plan plan;
  private final Counters counters;
  private final List<MarkedObjects> walks;

  CopyObjectsPhase(
      HeapSpace space,
      MarkingContext marks,
      Plan plan,
      Counters counters,
      List<MarkedObjects> walks) {
    this.walks = walks;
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
    space.workers().forEach(plan.slices, this::copySlice);
  }

  private void copySlice(int worker, Slice slice) {
    Slider slider = new Slider();
    for (Move move : slice.moves) {
      slider.destination = move.destination();
      walks.get(worker).forEachRun(move.from(), move.end(), slider);
    }
    counters.wordsMoved.add(slider.wordsMoved);
  }

  /** Packs runs of live words together. Neighbouring objects move as one, and no header is read. */
  private final class Slider implements MarkedObjects.RunVisitor {
    long destination;
    long wordsMoved;

    @Override
    public void visit(long start, long words) {
      assert destination <= start : "nothing is overwritten before it has moved";
      if (start != destination) {
        memory.copy(start, destination, words);
        wordsMoved += words;
      }
      destination += words;
    }
  }

  /** One at a time, as each may land where the one before it was. */
  private void copyHumongousObjects() {
    for (Move move : plan.humongousMoves) {
      long words = move.end() - move.from();
      memory.copy(move.from(), move.destination(), words);
      space.blockOffsets().record(move.destination(), move.destination() + words);
      counters.wordsMoved.add(words);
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
      regions.claimHumongousAt(regions.containing(move.destination()), move.end() - move.from());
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
