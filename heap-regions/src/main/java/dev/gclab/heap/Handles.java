package dev.gclab.heap;

import dev.gclab.heap.roots.HandleTable;
import dev.gclab.heap.roots.RootSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The strong and the weak handles of a heap. */
final class Handles {
  private final Epoch epoch;
  private final HandleTable strong;
  private final HandleTable weak;
  private final Set<WeakHandle> watched = new LinkedHashSet<>();
  private long pausesAtLastTake;

  Handles(Epoch epoch, RootSet roots) {
    this.epoch = epoch;
    this.strong = new HandleTable(roots.addStrongArray("handle"));
    this.weak = new HandleTable(roots.weakArray());
  }

  Handle global(long value) {
    return new Handle(epoch, strong, value);
  }

  HandleScope openScope() {
    epoch.checkUsable();
    return new HandleScope(epoch, strong);
  }

  WeakHandle weak(long value) {
    return new WeakHandle(epoch, weak, watched, value);
  }

  /** Returns a weak handle that {@link #takeCleared} never reports. */
  Handle unwatchedWeak(long value) {
    return new Handle(epoch, weak, value);
  }

  /** Looks for cleared handles when asked, so that a pause need not collect them in a list. */
  List<WeakHandle> takeCleared(long pauses) {
    epoch.checkUsable();
    if (pauses == pausesAtLastTake) {
      return List.of();
    }
    pausesAtLastTake = pauses;
    List<WeakHandle> cleared =
        watched.stream().filter(handle -> handle.get() == Values.NULL).toList();
    cleared.forEach(watched::remove);
    return cleared;
  }
}
