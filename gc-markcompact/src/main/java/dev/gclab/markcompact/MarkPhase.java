package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.ReferenceProcessor;
import dev.gclab.heap.collector.Roots;
import dev.gclab.markcompact.traversal.Frontier;

/** Phase 1: marks what the roots lead to, and counts each region's live words on the way. */
final class MarkPhase {
  private final HeapSpace space;
  private final MarkingContext marks;
  private final Counters counters;
  private final ReferenceProcessor references;
  private final Frontier frontier;

  MarkPhase(HeapSpace space, MarkingContext marks, Counters counters) {
    this.space = space;
    this.marks = marks;
    this.counters = counters;
    this.references = new ReferenceProcessor(space);
    this.frontier = marks.newFrontier();
  }

  void run() {
    marks.beginMarking();
    markFrom(space.roots().strong());
    references.process(object -> marks.isMarked(object) ? object : Roots.DEAD, this::markFrom);
    counters.steals.add(frontier.takeSteals());
  }

  private void markFrom(Roots.Pass roots) {
    space
        .workers()
        .run(
            worker -> {
              // Created on its worker's own thread, a marker's fields stay off the others' cache
              // lines.
              Marker marker = new Marker(space, marks, references, frontier, worker);
              frontier.work(() -> marker.markFrom(roots), marker::drain);
              marker.flushLiveness();
            });
  }
}
