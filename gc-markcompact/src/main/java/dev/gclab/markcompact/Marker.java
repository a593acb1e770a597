package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.ReferenceProcessor;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.LivenessCache;
import dev.gclab.markcompact.traversal.Frontier;
import dev.gclab.markcompact.traversal.WorkList;

/**
 * One worker's share of marking. Whoever marks an object counts it and adds its referents to the
 * work list, so each object is counted and scanned once.
 */
final class Marker {
  private final Memory memory;
  private final MarkingContext marks;
  private final ReferenceProcessor references;
  private final LivenessCache liveness;
  private final WorkList workList;
  private final int worker;

  Marker(
      HeapSpace space,
      MarkingContext marks,
      ReferenceProcessor references,
      Frontier frontier,
      int worker) {
    this.memory = space.memory();
    this.marks = marks;
    this.references = references;
    this.liveness = new LivenessCache(space.regions());
    this.workList = new WorkList(frontier, worker);
    this.worker = worker;
  }

  void markFrom(Roots.Pass roots) {
    roots.update(
        object -> {
          workList.addRoot(object);
          return object;
        });
    drain();
  }

  void drain() {
    while (workList.refill()) {
      long liveWords = markInRegion();
      liveness.add(workList.regionBottom(), liveWords);
    }
  }

  /** Returns the words of the objects that it marked. */
  private long markInRegion() {
    WorkList workList = this.workList; // Or the JIT would read the field again for each object.
    int liveWords = 0;
    while (!workList.isEmpty()) {
      long object = workList.pop();
      long header = memory.load(object);
      long size = ObjectLayout.size(memory, object, header);
      if (marks.mark(object, size)) {
        liveWords += (int) size;
        references.discover(worker, object, header);
        workList.addReferents(object, header);
      }
    }
    return liveWords;
  }

  void flushLiveness() {
    liveness.flush();
  }
}
