package dev.gclab.g1.evacuation;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.collector.ReferenceProcessor;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.work.Tracing;
import java.util.ArrayList;
import java.util.List;

/** The young collections of one heap. */
final class YoungCollection implements Collector.Driver {
  private final HeapSpace space;
  private final CollectionSet collectionSet;
  private final HeapRoots heapRoots;
  private final Destinations destinations;
  private final Tenuring tenuring;
  private final ReferenceProcessor references;
  private final Tracing tracing;

  private final List<Evacuator> evacuators = new ArrayList<>();
  private FailedRegions failed = FailedRegions.NONE;

  YoungCollection(HeapSpace space, G1Evacuation settings) {
    this.space = space;
    this.collectionSet = new CollectionSet(space);
    this.references = new ReferenceProcessor(space);
    this.heapRoots = new HeapRoots(space, references);
    this.tenuring = new Tenuring(settings.tenuring(), space);
    this.destinations = new Destinations(space, settings, tenuring.survivorRegions());
    this.tracing = new Tracing(space.workers(), space.memory(), collectionSet::contains);
  }

  @Override
  public void collect(PauseContext pause) {
    RegionCounts before = RegionCounts.of(space.regions());

    pause.phase(Phases.PRE_EVACUATE, this::preEvacuate);
    pause.phase(Phases.MERGE_HEAP_ROOTS, heapRoots::merge);
    pause.phase(Phases.EVACUATE, () -> evacuateFrom(space.roots().strong()));
    pause.phase(Phases.POST_EVACUATE, this::postEvacuate);

    destinations.trace().ifPresent(pause::report);
    pause.report(report(before));
  }

  private void preEvacuate() {
    evacuators.clear();
    collectionSet.addYoungRegions();
    destinations.open();
  }

  /** Each dirty card is handed out once in a pause, so only the first call has cards to scan. */
  private void evacuateFrom(Roots.Pass roots) {
    int threshold = tenuring.threshold();
    evacuators.addAll(
        tracing.trace(
            tracer ->
                new Evacuator(
                    space,
                    collectionSet,
                    references,
                    roots,
                    heapRoots,
                    destinations,
                    threshold,
                    tracer)));
  }

  private void postEvacuate() {
    references.process(collectionSet::addressAfterEvacuation, this::evacuateFrom);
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
        space.workers().count(),
        evacuators.stream().mapToLong(Evacuator::survivingObjects).sum(),
        heapRoots.dirtyCards(),
        tracing.takeSteals(),
        failed.count(),
        tenuring.threshold(),
        destinations.report());
  }
}
