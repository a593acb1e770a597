package dev.gclab.markcompact;

import static dev.gclab.heap.work.TaskQueue.ARRAY_STRIDE;
import static dev.gclab.heap.work.TaskQueue.ROUND;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.LivenessCache;
import dev.gclab.heap.work.Task;
import dev.gclab.heap.work.TaskQueue;
import dev.gclab.heap.work.WorkStealing;
import dev.gclab.markbits.MarkBitmap;

/**
 * One worker's share of marking. Whoever sets an object's mark bit queues it, so each object is
 * scanned and counted once.
 */
final class Marker implements WorkStealing.Tracer {
  private final Memory memory;
  private final MarkBitmap marks;
  private final Roots.Pass roots;
  private final TaskQueue queue;
  private final LivenessCache liveness;
  private final long[] batch = new long[ROUND];
  private final long[] referents = new long[2 * ARRAY_STRIDE];

  Marker(HeapSpace space, MarkBitmap marks, Roots.Pass roots, TaskQueue queue) {
    this.memory = space.memory();
    this.marks = marks;
    this.roots = roots;
    this.queue = queue;
    this.liveness = new LivenessCache(space.regions());
  }

  @Override
  public void scanRoots() {
    roots.update(
        object -> {
          mark(object);
          return object;
        });
  }

  @Override
  public void drain() {
    while (queue.startRound()) {
      if (queue.isScattered()) {
        markBatched();
      } else {
        markDepthFirst();
      }
    }
  }

  void flushLiveness() {
    liveness.flush();
  }

  private void markDepthFirst() {
    for (int i = 0; i < ROUND && !queue.isEmpty(); i++) {
      long slots = visit(queue.pop());
      int pushed = 0;
      for (int slot = (int) Task.rangeStart(slots); slot < (int) Task.rangeEnd(slots); slot++) {
        long contents = memory.load(slot);
        if (Slot.isReference(contents) && mark(Slot.address(contents))) {
          pushed++;
        }
      }
      queue.orderNearestFirst(pushed, Task.rangeStart(slots));
    }
  }

  /** Gathers the referents first and marks them together, so their cache misses overlap. */
  private void markBatched() {
    int tasks = queue.popBatch(batch);
    for (int i = 0; i < tasks; ) {
      int count = 0;
      for (; i < tasks && count <= ARRAY_STRIDE; i++) {
        count = gatherReferents(visit(batch[i]), count);
      }
      queue.pushAll(referents, marks.markAllAtomically(referents, count));
    }
  }

  /** Branch-free append: every slot is written down, but only a reference moves the count on. */
  private int gatherReferents(long slots, int count) {
    for (int slot = (int) Task.rangeStart(slots); slot < (int) Task.rangeEnd(slots); slot++) {
      long contents = memory.load(slot);
      referents[count] = Slot.address(contents);
      count += Slot.referenceCount(contents);
    }
    return count;
  }

  /**
   * Returns the slots to scan now, as a {@link Task#range}; a big array's others go back on the
   * queue. A task is such a remainder, or else an object, which is counted as live here.
   */
  private long visit(long task) {
    long from = Task.rangeStart(task);
    long to = Task.rangeEnd(task);
    if (!Task.isRange(task)) {
      long header = memory.load(task);
      liveness.add(task, ObjectLayout.size(memory, task, header));
      from = ObjectLayout.firstSlot(task, header);
      to = ObjectLayout.slotsEnd(memory, task, header);
    }
    return Task.range(from, queue.chunk(from, to));
  }

  /** Returns whether this worker was first, and so queued the object. */
  private boolean mark(long object) {
    boolean first = marks.markAtomically(object);
    if (first) {
      queue.push(object);
    }
    return first;
  }
}
