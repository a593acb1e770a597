package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.LivenessCache;
import dev.gclab.heap.region.Regions;
import dev.gclab.heap.work.Task;
import dev.gclab.heap.work.TaskQueue;
import dev.gclab.heap.work.WorkStealing;

/**
 * One worker's share of marking. Whoever sets an object's start bit queues it, so each object is
 * scanned and counted once.
 */
final class Marker implements WorkStealing.Tracer {
  private static final int BATCH = 16;

  private final Memory memory;
  private final Regions regions;
  private final MarkingContext marks;
  private final Roots.Pass roots;
  private final TaskQueue queue;
  private final LivenessCache liveness;
  private final long[] tasks = new long[BATCH];
  private final long[] headers = new long[BATCH];

  private long objects;
  private long words;

  Marker(HeapSpace space, MarkingContext marks, Roots.Pass roots, TaskQueue queue) {
    this.memory = space.memory();
    this.regions = space.regions();
    this.marks = marks;
    this.roots = roots;
    this.queue = queue;
    this.liveness = new LivenessCache(regions);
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
    for (int count = queue.pop(tasks); count > 0; count = queue.pop(tasks)) {
      // Batched loads: Java has no prefetch, but loads that do not wait for each other overlap.
      for (int i = 0; i < count; i++) {
        headers[i] = memory.load(Task.address(tasks[i]));
      }
      for (int i = 0; i < count; i++) {
        if (Task.isRange(tasks[i])) {
          scanSlots(Task.address(tasks[i]), Task.slot(tasks[i]));
        } else {
          scanObject(tasks[i], headers[i]);
        }
      }
    }
  }

  void flush(Counters counters) {
    liveness.flush();
    counters.liveObjects.add(objects);
    counters.liveWords.add(words);
  }

  private void scanObject(long object, long header) {
    long size = ObjectLayout.size(memory, object, header);
    objects++;
    words += size;
    liveness.add(object, size);
    if (!regions.isHumongous(size)) {
      marks.liveWords.markRangeAtomically(object, object + size);
    }
    scanSlots(
        ObjectLayout.firstSlot(object, header), ObjectLayout.slotsEnd(memory, object, header));
  }

  private void scanSlots(long from, long to) {
    long end = queue.chunk(from, to);
    for (long slot = from; slot < end; slot++) {
      long contents = memory.load(slot);
      if (Slot.isReference(contents)) {
        mark(Slot.address(contents));
      }
    }
  }

  private void mark(long object) {
    if (marks.starts.markAtomically(object)) {
      queue.push(object);
    }
  }
}
