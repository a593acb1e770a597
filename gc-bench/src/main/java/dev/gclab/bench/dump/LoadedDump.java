package dev.gclab.bench.dump;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;

/** A dump in a heap that holds nothing else. */
public final class LoadedDump {
  private final Heap heap;
  private final RootStack roots;
  private final Runnable load;

  private long pausesAtLoad;

  LoadedDump(Heap heap, RootStack roots, Runnable load) {
    this.heap = heap;
    this.roots = roots;
    this.load = load;
    this.pausesAtLoad = heap.pauseCount();
  }

  /** Right after a full pause, puts every object back where it was, by reading the file again. */
  public void restore() {
    Regions regions = heap.space().regions();
    checkState(
        heap.pauseCount() > pausesAtLoad && regions.matching(r -> r.state().isYoung()).isEmpty(),
        "a dump is restored only right after a full pause");
    // Collecting would empty the heap too, but listeners would see a pause that nobody asked for.
    roots.truncate(0);
    regions.matching(region -> region.state() != RegionState.EMPTY).forEach(regions::reclaim);
    load.run();
    pausesAtLoad = heap.pauseCount();
  }
}
