package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.markbits.CellIterator;
import dev.gclab.markbits.MarkBitmap;
import java.util.Arrays;

/** What marking found: written in phase 1, read by the others, and reset in phase 4. */
final class MarkingContext {
  private final MarkBitmap bitmap;
  private final boolean deadRegionShortcut;
  private final CellIterator[] iterators;

  MarkingContext(HeapSpace space, MarkCompact settings) {
    bitmap = new MarkBitmap(space.memory().size());
    deadRegionShortcut = settings.deadRegionShortcut();
    iterators = new CellIterator[space.workers().count()];
    Arrays.setAll(iterators, worker -> bitmap.iterator(settings.decoder()));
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

  /** Returns the worker's iterator, set to the live objects that start in {@code [from, to)}. */
  CellIterator objectsIn(long from, long to, int worker) {
    iterators[worker].reset(from, to);
    return iterators[worker];
  }

  void reset(Region region) {
    // A humongous object has but one mark bit.
    bitmap.clearRange(
        region.bottom(), region.state().isHumongous() ? region.bottom() + 1 : region.end());
  }
}
