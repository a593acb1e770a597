package dev.gclab.g1.evacuation;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.work.WorkStealing;
import java.util.List;

/** The young collections of one heap. */
final class YoungCollection implements Collector.Driver {
  private final HeapSpace space;
  private final CollectionSet collectionSet;
  private final HeapRoots heapRoots;
  private final Destinations destinations;
  private final Tenuring tenuring;
  private final WorkStealing stealing;

  private List<Evacuator> evacuators = List.of();
  private FailedRegions failed = FailedRegions.NONE;

  YoungCollection(HeapSpace space, G1Evacuation settings) {
    this.space = space;
    this.collectionSet = new CollectionSet(space);
    this.heapRoots = new HeapRoots(space);
    this.tenuring = new Tenuring(settings.tenuring(), space);
    this.destinations = new Destinations(space, settings, tenuring.survivorRegions());
    this.stealing = new WorkStealing(space.workers(), space.memory());
  }

  @Override
  public void collect(PauseContext pause) {
    RegionCounts before = RegionCounts.of(space.regions());

    pause.phase(Phases.PRE_EVACUATE, this::preEvacuate);
    pause.phase(Phases.MERGE_HEAP_ROOTS, heapRoots::merge);
    pause.phase(Phases.EVACUATE, this::evacuate);
    pause.phase(Phases.POST_EVACUATE, this::postEvacuate);

    destinations.trace().ifPresent(pause::report);
    pause.report(report(before));
  }

  private void preEvacuate() {
    collectionSet.addYoungRegions();
    destinations.open();
  }

  private void evacuate() {
    Roots.Pass roots = space.roots().strong();
    int threshold = tenuring.threshold();
    evacuators =
        stealing.trace(
            queue ->
                new Evacuator(
                    space, collectionSet, roots, heapRoots, destinations, threshold, queue));
  }

  private void postEvacuate() {
    Roots.Pass weakRoots = space.roots().weak();
    space.workers().run(worker -> weakRoots.update(collectionSet::addressAfterEvacuation));
    failed = FailedRegions.restore(space, collectionSet.failedRegions());
    collectionSet.free();
    destinations.close(failed);
    tenuring.adapt(evacuators.stream().map(Evacuator::ages).toList());
  }

  private EvacuationReport report(RegionCounts before) {
    return new EvacuationReport(
        before,
        RegionCounts.of(space.regions()),
        space.youngRegions(),
        tenuring.survivorRegions(),
        evacuators.size(),
        evacuators.stream().mapToLong(Evacuator::survivingObjects).sum(),
        heapRoots.dirtyCards(),
        stealing.steals(),
        failed.count(),
        tenuring.threshold(),
        destinations.report());
  }
}
