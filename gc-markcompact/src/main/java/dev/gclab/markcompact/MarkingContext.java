package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.Region;
import dev.gclab.markbits.CellIterator;
import dev.gclab.markbits.MarkBitmap;
import java.util.Arrays;

/** What marking found: written in phase 1, read by the others, and reset in phase 4. */
final class MarkingContext {
  /** A bit at the first word of each live object. */
  final MarkBitmap starts;

  /** A bit for every word of each live regular object, so that sizes can be had by counting. */
  final MarkBitmap liveWords;

  private final boolean deadRegionShortcut;
  private final CellIterator[] startIterators;
  private final CellIterator[] liveWordIterators;

  MarkingContext(HeapSpace space, MarkCompact settings) {
    starts = new MarkBitmap(space.memory().size());
    liveWords = new MarkBitmap(space.memory().size());
    deadRegionShortcut = settings.deadRegionShortcut();
    startIterators = new CellIterator[space.workers().count()];
    liveWordIterators = new CellIterator[space.workers().count()];
    Arrays.setAll(startIterators, worker -> starts.iterator(settings.decoder()));
    Arrays.setAll(liveWordIterators, worker -> liveWords.iterator(settings.decoder()));
  }

  boolean isMarked(long object) {
    return starts.isMarked(object);
  }

  /** The dead-region shortcut: where nothing lives there are no bits to find, or to clear. */
  boolean mustWalk(Region region) {
    return region.hasLive() || !deadRegionShortcut;
  }

  /** Returns the worker's iterator, set to the live objects that start in {@code [from, to)}. */
  CellIterator objectsIn(long from, long to, int worker) {
    startIterators[worker].reset(from, to);
    return startIterators[worker];
  }

  /** Returns the worker's iterator, set to the live words in {@code [from, to)}. */
  CellIterator liveWordsIn(long from, long to, int worker) {
    liveWordIterators[worker].reset(from, to);
    return liveWordIterators[worker];
  }

  void reset(Region region) {
    switch (region.state()) {
      case HUMONGOUS_START -> starts.clear(region.bottom());
      case HUMONGOUS_CONTINUATION -> {}
      default -> {
        starts.clearRange(region.bottom(), region.end());
        liveWords.clearRange(region.bottom(), region.end());
      }
    }
  }
}
