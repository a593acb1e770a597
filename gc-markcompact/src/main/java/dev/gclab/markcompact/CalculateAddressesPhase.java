package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.Regions;
import java.util.List;

/** Phase 2: decides where each live object goes. */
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
    plan.clear();
    if (immediateTrash) {
      pause.phase(Phases.IMMEDIATE_TRASH, this::trashImmediateGarbage);
    }
    pause.phase(Phases.REGULAR_OBJECTS, () -> planRegularObjects(pause.cause()));
    pause.phase(
        Phases.HUMONGOUS_OBJECTS,
        () -> new HumongousPlanner(regions, plan, counters).plan(pause.cause()));
  }

  /** Dead regions become empty at once, so that no dead humongous object stands in the way. */
  private void trashImmediateGarbage() {
    List<Region> dead = regions.matching(region -> region.usedWords() > 0 && !region.hasLive());
    dead.forEach(regions::reclaim);
    counters.trashedRegions.add(dead.size());
  }

  private void planRegularObjects(Cause cause) {
    // Each slice ends in a part-filled region, so the last ditch has a single slice.
    int count = cause == Cause.LAST_DITCH ? 1 : space.workers().count();
    plan.slices.addAll(Slices.distribute(regions, count));
    space.workers().forEach(plan.slices, this::planSlice);
  }

  private void planSlice(int worker, Slice slice) {
    new SlicePlanner(space, marks, plan, counters, slice).plan(worker);
  }
}
