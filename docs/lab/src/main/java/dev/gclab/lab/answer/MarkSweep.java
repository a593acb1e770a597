package dev.gclab.lab.answer;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.LivenessCache;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.markbits.MarkBitmap;
import java.util.ArrayDeque;
import java.util.Deque;

/** A full collector that moves nothing. Addresses and sizes are in words. */
public final class MarkSweep implements Collector {
  @Override
  public PauseKind kind() {
    return PauseKind.FULL;
  }

  @Override
  public Driver attachTo(HeapSpace space) {
    return pause -> new Cycle(space).run(pause);
  }

  /** One collection. */
  static final class Cycle {
    final HeapSpace space;
    final Memory memory;
    final Regions regions;
    final MarkBitmap marks;
    final LivenessCache liveness;

    /** The objects that are marked, but whose slots have not been scanned yet. */
    final Deque<Long> grey = new ArrayDeque<>();

    Cycle(HeapSpace space) {
      this.space = space;
      this.memory = space.memory();
      this.regions = space.regions();
      this.marks = new MarkBitmap(regions.capacityWords());
      this.liveness = new LivenessCache(regions);
    }

    void run(PauseContext pause) {
      pause.phase(new Phase("Mark"), this::mark);
      pause.verifyMarking(marks::isMarked);
      pause.phase(new Phase("Sweep"), () -> regions.forEach(this::sweep));
      pause.phase(new Phase("Clear weak roots"), this::clearWeakRoots);
      pause.phase(new Phase("Reclaim"), () -> regions.forEach(this::reclaimIfDead));
    }

    void mark() {
      regions.forEach(region -> region.setLiveWords(0));
      space.roots().strong().update(this::reach);
      while (!grey.isEmpty()) {
        space.forEachSlot(grey.pop(), this::scan);
      }
      liveness.flush();
    }

    /** Marks an object, the first time that it is reached. Returns its address, as a root asks. */
    long reach(long object) {
      if (!marks.isMarked(object)) {
        marks.mark(object);
        liveness.add(object, space.sizeOf(object));
        grey.push(object);
      }
      return object;
    }

    /** Step 1: if the slot at this address refers to an object, reaches that object. */
    void scan(long slot) {
      long contents = memory.load(slot);
      if (Slot.isReference(contents)) {
        reach(Slot.address(contents));
      }
    }

    /** Step 2: turns each object of the region that is not marked into a filler. */
    void sweep(Region region) {
      space.forEachObject(
          region,
          object -> {
            if (!marks.isMarked(object)) {
              ObjectLayout.formatFiller(memory, object, space.sizeOf(object));
            }
          });
    }

    /** Step 3: clears each weak root whose object is not marked. */
    void clearWeakRoots() {
      space.roots().weak().update(object -> marks.isMarked(object) ? object : Roots.DEAD);
    }

    /** Step 4: makes the region empty, if it is in use and nothing in it lives. */
    void reclaimIfDead(Region region) {
      if (region.state() != RegionState.EMPTY && !region.hasLive()) {
        regions.reclaim(region);
      }
    }
  }
}
