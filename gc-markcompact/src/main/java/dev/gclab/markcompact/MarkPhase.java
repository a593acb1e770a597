package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.work.WorkStealing;

/** Phase 1: marks what the roots lead to, and always counts each region's liveness on the way. */
final class MarkPhase {
  private final HeapSpace space;
  private final MarkingContext marks;
  private final Counters counters;
  private final WorkStealing stealing;

  MarkPhase(HeapSpace space, MarkingContext marks, Counters counters) {
    this.space = space;
    this.marks = marks;
    this.counters = counters;
    this.stealing = new WorkStealing(space.workers(), space.memory());
  }

  void run() {
    for (Region region : space.regions()) {
      region.setLiveWords(0);
    }
    Roots.Pass roots = space.roots().strong();
    for (Marker marker : stealing.trace(queue -> new Marker(space, marks.bitmap(), roots, queue))) {
      marker.flushLiveness();
    }
    counters.steals.add(stealing.steals());
  }
}
