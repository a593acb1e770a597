package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Region;
import dev.gclab.markcompact.traversal.MarkedObjects;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Phase 3: makes every root and live slot refer to where its object will be, and clears the weak
 * roots of dead objects. Nothing moves yet.
 */
final class AdjustPointersPhase {
  private final HeapSpace space;
  private final Memory memory;
  private final MarkingContext marks;
  private final ForwardingTable forwarding;
  private final List<MarkedObjects> walks;

  /** One function for all calls, so that the JIT finds a single target in the walk. */
  private final LongUnaryOperator newAddress;

  AdjustPointersPhase(
      HeapSpace space,
      MarkingContext marks,
      ForwardingTable forwarding,
      List<MarkedObjects> walks) {
    this.space = space;
    this.memory = space.memory();
    this.marks = marks;
    this.forwarding = forwarding;
    this.newAddress = forwarding::newAddress;
    this.walks = walks;
  }

  void run() {
    Roots.Pass strong = space.roots().strong();
    Roots.Pass weak = space.roots().weak();
    space.workers().run(worker -> adjustRoots(strong, weak));
    space.workers().forEach(space.regions().matching(this::hasSlotsToAdjust), this::adjustRegion);
  }

  private void adjustRoots(Roots.Pass strong, Roots.Pass weak) {
    strong.update(newAddress);
    weak.update(object -> marks.isMarked(object) ? forwarding.newAddress(object) : Roots.DEAD);
  }

  private boolean hasSlotsToAdjust(Region region) {
    return region.state().isRegular() ? marks.mustWalk(region) : region.hasLive();
  }

  private void adjustRegion(int worker, Region region) {
    if (region.state().isRegular()) {
      walks.get(worker).updateReferences(region.bottom(), region.top(), newAddress);
    } else {
      adjustHumongousPart(worker, region);
    }
  }

  /** Adjusts only the slots in this region, so that the workers share a humongous array. */
  private void adjustHumongousPart(int worker, Region region) {
    long object = space.regions().humongousStart(region).bottom();
    long header = memory.load(object);
    long first = Math.max(region.bottom(), ObjectLayout.firstSlot(object, header));
    long end = Math.min(region.top(), ObjectLayout.slotsEnd(memory, object, header));
    walks.get(worker).updateSlots(first, end, newAddress);
  }
}
