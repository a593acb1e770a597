package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.markbits.MarkBitmap;
import java.util.Arrays;

/** What marking found: written in phase 1, read by the others, and reset in phase 4. */
final class MarkingContext {
  private final MarkBitmap bitmap;
  private final boolean deadRegionShortcut;
  private final LiveObjects[] walks;

  MarkingContext(HeapSpace space, MarkCompact settings) {
    bitmap = new MarkBitmap(space.memory().size());
    deadRegionShortcut = settings.deadRegionShortcut();
    walks = new LiveObjects[space.workers().count()];
    Arrays.setAll(
        walks, worker -> new LiveObjects(space.memory(), bitmap.iterator(settings.decoder())));
  }

  /** Returns the mark bits: one at the first word of each live object. */
  MarkBitmap bitmap() {
    return bitmap;
  }

  boolean isMarked(long object) {
    return bitmap.isMarked(object);
  }

  /** The dead-region shortcut: where nothing lives there are no bits to find, or to clear. */
  boolean mustWalk(Region region) {
    return region.hasLive() || !deadRegionShortcut;
  }

  /** Returns the worker's walk, set to the live objects that start in {@code [from, to)}. */
  LiveObjects objectsIn(long from, long to, int worker) {
    walks[worker].reset(from, to);
    return walks[worker];
  }

  void reset(Region region) {
    // A humongous object has but one mark bit.
    bitmap.clearRange(
        region.bottom(), region.state().isHumongous() ? region.bottom() + 1 : region.end());
  }
}
