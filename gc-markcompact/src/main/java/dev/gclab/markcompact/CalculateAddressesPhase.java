package dev.gclab.markcompact;

import dev.gclab.heap.collector.Goal;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.markcompact.Plan.Move;
import java.util.List;

/** Phase 2: decides where each live object goes. It works from the bitmaps. */
final class CalculateAddressesPhase {
  private final HeapSpace space;
  private final Regions regions;
  private final MarkingContext marks;
  private final Plan plan;
  private final Counters counters;
  private final boolean immediateTrash;

  CalculateAddressesPhase(
      HeapSpace space, MarkingContext marks, Plan plan, Counters counters, boolean immediateTrash) {
    this.space = space;
    this.regions = space.regions();
    this.marks = marks;
    this.plan = plan;
    this.counters = counters;
    this.immediateTrash = immediateTrash;
  }

  void run(PauseContext pause) {
    if (immediateTrash) {
      pause.phase(Phases.IMMEDIATE_TRASH, this::trashImmediateGarbage);
      recycleTrash();
    }
    pause.phase(Phases.REGULAR_OBJECTS, () -> planRegularObjects(pause.goal()));
    pause.phase(Phases.HUMONGOUS_OBJECTS, () -> planHumongousObjects(pause.goal()));
    plan.forwarding.setPlanned(true);
  }

  /** Dead regions are given up at once, so that no dead humongous object stands in the way. */
  private void trashImmediateGarbage() {
    List<Region> dead = regions.matching(region -> region.usedWords() > 0 && !region.hasLive());
    dead.forEach(region -> regions.transition(region, RegionState.TRASH));
    counters.trashedRegions.add(dead.size());
  }

  /** As in Shenandoah this is a step of its own, so a listener can see the trash before it. */
  private void recycleTrash() {
    for (Region region : regions.matching(region -> region.state() == RegionState.TRASH)) {
      regions.transition(region, RegionState.EMPTY);
    }
  }

  /** Regular objects slide down, each worker's within its own slice. */
  private void planRegularObjects(Goal goal) {
    // Each slice ends in a part-filled region, so the tightest packing has a single slice.
    int count = goal == Goal.PACK_TIGHTLY ? 1 : space.workers().count();
    for (List<Region> share : Slices.distribute(regions, count)) {
      plan.slices.add(new Slice(space, marks, plan, counters, share));
    }
    space.workers().forEach(plan.slices, (worker, slice) -> slice.plan());
  }

  /** Humongous objects slide up, away from the regular ones, so that the empty regions join. */
  private void planHumongousObjects(Goal goal) {
    // Copying them is dear and frees nothing, so they stay until a long run of regions matters.
    boolean slide = goal != Goal.FREE_GARBAGE || isFragmented();
    // Going down the heap, this is the lowest region that is taken for good. All regions between
    // the one at hand and it are free to be moved into. An object's first region decides for its
    // continuations, so those are passed over.
    int lowestTaken = regions.count();
    for (int index = regions.count() - 1; index >= 0; index--) {
      Region region = regions.get(index);
      if (region.state() == RegionState.HUMONGOUS_START && region.hasLive()) {
        List<Region> span = regions.humongousSpan(region);
        int destination = slide ? lowestTaken - span.size() : index;
        send(region.bottom(), span.get(span.size() - 1).top(), regions.get(destination).bottom());
        lowestTaken = destination;
      } else if (region.state() != RegionState.HUMONGOUS_CONTINUATION
          && !plan.leavesEmpty(region)) {
        lowestTaken = index;
      }
    }
  }

  private void send(long object, long end, long destination) {
    assert destination >= object : "humongous objects only move up";
    counters.liveObjects.increment();
    plan.forwarding.forward(object, destination);
    if (destination != object) {
      plan.humongousMoves.add(new Move(object, end, destination));
    }
  }

  /** Returns whether the longest run of empty regions would hold no more than half of them. */
  private boolean isFragmented() {
    return regions.longestRun(plan::leavesEmpty) <= regions.matching(plan::leavesEmpty).size() / 2;
  }
}
