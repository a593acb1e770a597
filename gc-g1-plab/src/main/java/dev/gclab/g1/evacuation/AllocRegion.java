package dev.gclab.g1.evacuation;

import dev.gclab.g1.plab.Plab;
import dev.gclab.g1.plab.PlabMemory;
import dev.gclab.g1.plab.RegionStats;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import org.jspecify.annotations.Nullable;

/**
 * The region of one destination from which all workers cut their PLABs. They race for its top,
 * which is the contention that PLABs are there to avoid, and take a lock only to replace it.
 */
final class AllocRegion implements PlabMemory {
  private final HeapSpace space;
  private final RegionState state;
  private final int maxRegions;

  private volatile @Nullable Region current;
  private volatile boolean exhausted;

  // This pause's counters, written under the lock.
  private int regionsClaimed;
  private long endWaste;

  private @Nullable Region retained;
  private long retainedTop;

  AllocRegion(HeapSpace space, RegionState state, int maxRegions) {
    this.space = space;
    this.state = state;
    this.maxRegions = maxRegions;
  }

  /** An old region is filled further in the next pause; a survivor region is emptied by it. */
  void open() {
    Region last = current;
    retained =
        last != null && last.state() == RegionState.OLD && state == RegionState.OLD ? last : null;
    retainedTop = retained == null ? 0 : retained.top();
    current = retained;
    exhausted = false;
    regionsClaimed = 0;
    endWaste = 0;
  }

  RegionStats stats(FailedRegions failed) {
    boolean retainedGrew = retained != null && retained.top() > retainedTop;
    return new RegionStats(
        endWaste, regionsClaimed + (retainedGrew ? 1 : 0), failed.liveWords(), failed.deadWords());
  }

  @Override
  public void refill(Plab plab, long minWords, long desiredWords) {
    for (Region region; (region = regionWithRoomFor(minWords)) != null; ) {
      long top = region.top();
      long words = Math.min(desiredWords, region.end() - top);
      if (words >= minWords && region.compareAndSetTop(top, top + words)) {
        plab.reset(top, words);
        return;
      }
    }
  }

  @Override
  public long allocate(long words) {
    for (Region region; (region = regionWithRoomFor(words)) != null; ) {
      long top = region.top();
      if (top + words <= region.end() && region.compareAndSetTop(top, top + words)) {
        return top;
      }
    }
    return NONE;
  }

  @Override
  public void fill(long address, long words) {
    ObjectLayout.formatFiller(space.memory(), address, words);
    if (state == RegionState.OLD) {
      space.blockOffsets().record(address, address + words);
    }
  }

  private @Nullable Region regionWithRoomFor(long words) {
    Region region = current;
    while (region == null || region.freeWords() < words) {
      if (exhausted) {
        return null;
      }
      replace(region);
      region = current;
    }
    return region;
  }

  private synchronized void replace(@Nullable Region full) {
    if (current != full) {
      return; // Another worker was first.
    }
    Region next = regionsClaimed < maxRegions ? space.regions().claim(state) : null;
    if (next == null) {
      exhausted = true;
      return;
    }
    regionsClaimed++;
    current = next;
    if (full != null) {
      retire(full);
    }
  }

  /** Takes the rest as any other allocation would, since smaller requests may still be racing. */
  private void retire(Region region) {
    for (long top = region.top(); top < region.end(); top = region.top()) {
      if (region.compareAndSetTop(top, region.end())) {
        fill(top, region.end() - top);
        endWaste += region.end() - top;
      }
    }
  }
}
