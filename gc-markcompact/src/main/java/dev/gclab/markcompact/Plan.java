package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.Regions;
import java.util.ArrayList;
import java.util.List;

/** Where everything goes: written in phase 2, and carried out by phases 3 and 4. */
final class Plan {
  private final Regions regions;
  private final LiveWords liveWords;
  private final ForwardingTable forwarding;
  private final long[] newTops;

  final List<Slice> slices = new ArrayList<>();

  /** One move for each humongous object that moves, highest first. */
  final List<Move> humongousMoves = new ArrayList<>();

  Plan(HeapSpace space, MarkingContext marks) {
    this.regions = space.regions();
    this.liveWords = new LiveWords(space.memory(), marks.bitmap());
    this.forwarding = new ForwardingTable(liveWords, regions.capacityWords());
    this.newTops = new long[regions.count()];
  }

  /** Starts from a plan in which no region receives anything. */
  void clear() {
    slices.clear();
    humongousMoves.clear();
    for (Region region : regions) {
      newTops[region.index()] = region.bottom();
    }
  }

  LiveWords liveWords() {
    return liveWords;
  }

  ForwardingTable forwarding() {
    return forwarding;
  }

  /** Returns the end of the regular objects that {@code region} will hold. */
  long newTop(Region region) {
    return newTops[region.index()];
  }

  void setNewTop(Region region, long top) {
    newTops[region.index()] = top;
  }

  /** Returns whether no humongous object is there now, and no regular object will be. */
  boolean leavesEmpty(Region region) {
    return !region.state().isHumongous() && newTop(region) == region.bottom();
  }
}
