package dev.gclab.g1.evacuation;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import java.util.List;

/** The regions in which objects had to stay, and how such a region is made a sound old one. */
record FailedRegions(int count, long liveWords, long deadWords) {
  static final FailedRegions NONE = new FailedRegions(0, 0, 0);

  static FailedRegions restore(HeapSpace space, List<Region> failed) {
    for (Region region : failed) {
      space.regions().transition(region, RegionState.OLD);
    }
    space.workers().forEach(failed, (worker, region) -> restore(space, region));
    long live = failed.stream().mapToLong(Region::liveWords).sum();
    return new FailedRegions(
        failed.size(), live, failed.size() * space.regions().regionWords() - live);
  }

  /**
   * Scrubs everything but the self-forwarded objects: the rest is dead or has moved, and its slots
   * refer to regions about to be freed.
   */
  private static void restore(HeapSpace space, Region region) {
    Memory memory = space.memory();
    long live = 0;
    long gap = region.bottom();
    for (long object = region.bottom(), next; object < region.top(); object = next) {
      long header = memory.load(object);
      long current = Header.forwardee(object, header);
      next = object + space.sizeOf(current);
      if (Header.isForwarded(header) && current == object) {
        if (gap < object) {
          ObjectLayout.formatFiller(memory, gap, object - gap);
        }
        memory.store(object, Header.unforwarded(header));
        rememberYoungReferences(space, object);
        live += next - object;
        gap = next;
      }
    }
    region.setTop(gap);
    region.setLiveWords(live);
    space.rebuildBlockOffsets(region);
  }

  /** The object was young when it was scanned, so none of its cards was dirtied then. */
  private static void rememberYoungReferences(HeapSpace space, long object) {
    space.forEachSlot(object, slot -> space.cards().remember(slot, space.memory().load(slot)));
  }
}
