package dev.gclab.markcompact;

import dev.gclab.heap.event.Cause;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.List;

/** Plans humongous objects: they slide up, away from the regular ones, so that free space joins. */
final class HumongousPlanner {
  private final Regions regions;
  private final Plan plan;
  private final Counters counters;

  HumongousPlanner(Regions regions, Plan plan, Counters counters) {
    this.counters = counters;
    this.regions = regions;
    this.plan = plan;
  }

  void plan(Cause cause) {
    // Copying them is dear and frees nothing, so it waits until a long run of regions matters.
    boolean slide =
        cause == Cause.HUMONGOUS_ALLOCATION || cause == Cause.LAST_DITCH || isFragmented();

    // Every region between the one at hand and windowEnd is free to be moved into.
    int windowEnd = regions.count();
    for (int index = regions.count() - 1; index >= 0; index--) {
      Region region = regions.get(index);
      if (region.state() == RegionState.HUMONGOUS_START && region.hasLive()) {
        List<Region> span = regions.humongousSpan(region);
        windowEnd = slide ? windowEnd - span.size() : index;
        send(region.bottom(), span.get(span.size() - 1).top(), regions.get(windowEnd).bottom());
      } else if (region.state() != RegionState.HUMONGOUS_CONTINUATION
          && !plan.leavesEmpty(region)) {
        windowEnd = index;
      }
    }
  }

  private void send(long object, long end, long destination) {
    counters.liveObjects.increment();
    plan.forwarding().forward(object, destination);
    if (destination != object) {
      plan.humongousMoves.add(new Move(object, end, destination));
    }
  }

  /** Returns whether the longest run of empty regions would hold no more than half of them. */
  private boolean isFragmented() {
    int empty = 0;
    int run = 0;
    int longest = 0;
    for (Region region : regions) {
      run = plan.leavesEmpty(region) ? run + 1 : 0;
      empty += Math.min(run, 1);
      longest = Math.max(longest, run);
    }
    return longest <= empty / 2;
  }
}
