package dev.gclab.heap;

import static dev.gclab.heap.Allocator.NONE;
import static dev.gclab.heap.event.PauseKind.FULL;
import static dev.gclab.heap.event.PauseKind.YOUNG;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;

/** Decides when to collect, and which collector to try next. */
final class Fallbacks {
  private static final int UNLIMITED = Integer.MAX_VALUE;
  private static final int STRESS_PAUSES_PER_FULL = 8;

  private final Regions regions;
  private final int youngRegions;
  private final Allocator allocator;
  private final Pauses pauses;
  private final boolean stress;

  private int emptyAfterFull;

  Fallbacks(HeapSpace space, Allocator allocator, Pauses pauses, boolean stress) {
    this.regions = space.regions();
    this.youngRegions = space.youngRegions();
    this.allocator = allocator;
    this.pauses = pauses;
    this.stress = stress;
    this.emptyAfterFull = regions.count();
  }

  /** Returns zeroed words, collecting as often as that takes. */
  long allocate(long words) {
    if (words > regions.capacityWords()) {
      throw exhausted(words);
    }
    if (stress) {
      collectForStress();
    }
    long object = allocator.allocate(words, maxEden());
    Cause cause =
        regions.isHumongous(words) ? Cause.HUMONGOUS_ALLOCATION : Cause.ALLOCATION_FAILURE;
    if (object == NONE && pauses.canRun(YOUNG) && hasYoungRegions()) {
      collect(YOUNG, cause);
      object = isCramped() ? NONE : allocator.allocate(words, UNLIMITED);
    }
    if (object == NONE && pauses.canRun(FULL)) {
      collect(FULL, cause);
      object = allocateAnywhere(words);
    }
    if (object == NONE && pauses.canRun(FULL)) {
      collect(FULL, Cause.LAST_DITCH);
    }
    if (object == NONE) {
      object = allocateAnywhere(words);
    }
    if (object == NONE) {
      throw exhausted(words);
    }
    return object;
  }

  Pause collect(PauseKind kind, Cause cause) {
    Pause pause = pauses.run(kind, cause);
    if (kind == FULL) {
      emptyAfterFull = regions.count(RegionState.EMPTY);
    }
    return pause;
  }

  /** Eden stops at the young size, and early enough to leave its survivors somewhere to go. */
  private int maxEden() {
    if (!pauses.canRun(YOUNG)) {
      return UNLIMITED;
    }
    int available = regions.count(RegionState.EDEN) + regions.count(RegionState.EMPTY);
    int bySize = youngRegions - regions.count(RegionState.SURVIVOR);
    return Math.max(1, Math.min(bySize, available - available / 4));
  }

  /** Old garbage has squeezed eden so far that young pauses would come ever faster. */
  private boolean isCramped() {
    return pauses.canRun(FULL)
        && regions.count(RegionState.EMPTY) < Math.min(youngRegions, emptyAfterFull) / 4;
  }

  private boolean hasYoungRegions() {
    return regions.count(RegionState.EDEN) + regions.count(RegionState.SURVIVOR) > 0;
  }

  private long allocateAnywhere(long words) {
    long object = allocator.allocate(words, UNLIMITED);
    return object == NONE ? allocator.allocateInRoomiestTail(words) : object;
  }

  private void collectForStress() {
    boolean fullIsDue = pauses.count() % STRESS_PAUSES_PER_FULL == 0 || !pauses.canRun(YOUNG);
    PauseKind kind = fullIsDue && pauses.canRun(FULL) ? FULL : YOUNG;
    if (pauses.canRun(kind)) {
      collect(kind, Cause.STRESS);
    }
  }

  private HeapExhaustedException exhausted(long words) {
    allocator.publishTop();
    return new HeapExhaustedException(
        "no room for an object of %s bytes: %s of the heap's %s bytes are in use"
            .formatted(
                words * Long.BYTES,
                regions.usedWords() * Long.BYTES,
                regions.capacityWords() * Long.BYTES));
  }
}
