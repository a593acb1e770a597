package dev.gclab.g1.evacuation;

import static java.util.Objects.requireNonNull;

import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.PlabAllocator;
import dev.gclab.g1.plab.PlabMemory;
import dev.gclab.g1.plab.PlabReport;
import dev.gclab.g1.plab.Plabs;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.RegionState;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Where copies go: the PLABs of every worker, over the survivor and the old regions. */
final class Destinations {
  private final int workers;
  private final AllocRegion survivor;
  private final AllocRegion old;
  private final Plabs plabs;
  private final boolean traced;
  private final Queue<PlabTrace.Event> events = new ConcurrentLinkedQueue<>();

  private @Nullable PlabReport report;

  Destinations(HeapSpace space, G1Evacuation settings, int survivorRegions) {
    this.workers = space.workers().count();
    this.survivor = new AllocRegion(space, RegionState.SURVIVOR, survivorRegions);
    this.old = new AllocRegion(space, RegionState.OLD, space.regions().count());
    this.traced = settings.tracePlabs();
    this.plabs =
        new Plabs(settings.plabFlags(), space.regions().regionWords(), workers, this::memoryFor);
  }

  void open() {
    events.clear();
    survivor.open();
    old.open();
    plabs.beginPause(workers);
  }

  PlabAllocator allocator(int worker, Destination destination) {
    return plabs.allocator(worker, destination);
  }

  /** Retires the PLABs and sizes the next pause's. As in G1, all failures are booked to Old. */
  void close(FailedRegions failed) {
    report = plabs.endPause(survivor.stats(FailedRegions.NONE), old.stats(failed));
  }

  PlabReport report() {
    return requireNonNull(report);
  }

  Optional<PlabTrace> trace() {
    return traced ? Optional.of(new PlabTrace(List.copyOf(events))) : Optional.empty();
  }

  private PlabMemory memoryFor(int worker, Destination destination) {
    PlabMemory memory = destination == Destination.YOUNG ? survivor : old;
    return traced ? new TracedMemory(memory, worker, destination, events) : memory;
  }
}
