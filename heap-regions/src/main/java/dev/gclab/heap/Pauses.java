package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs a pause: everything around the collector that is the same for all of them. */
final class Pauses {
  private final HeapSpace space;
  private final Epoch epoch;
  private final Allocator allocator;
  private final Verification verification;
  private final boolean poisons;
  private final Map<PauseKind, Collector.Driver> drivers = new EnumMap<>(PauseKind.class);
  private final List<GcListener> listeners = new ArrayList<>();

  private long count;
  private int openNoPauseScopes;

  Pauses(
      HeapSpace space,
      Epoch epoch,
      Allocator allocator,
      Verification verification,
      boolean poisons) {
    this.space = space;
    this.epoch = epoch;
    this.allocator = allocator;
    this.verification = verification;
    this.poisons = poisons;
  }

  void install(Collector collector) {
    Collector.Driver driver = collector.attachTo(space);
    drivers.put(
        collector.kind(),
        pause -> {
          driver.collect(pause);
          if (collector.kind() == PauseKind.FULL) {
            makeEverythingOld(collector.recordsBlockOffsets());
          }
        });
  }

  Pause run(PauseKind kind, Cause cause) {
    epoch.checkUsable();
    checkState(openNoPauseScopes == 0, "a NoPauseScope is open");
    Collector.Driver driver = drivers.get(kind);
    if (driver == null) {
      throw new IllegalStateException(
          "the heap has no " + kind + " collector: give it one with HeapBuilder.collector");
    }
    PauseRecorder recorder = new PauseRecorder(count++, kind, cause, listeners, verification);
    allocator.retire();
    epoch.pause();
    Pause pause;
    try {
      pause = collect(kind, driver, recorder);
    } catch (Throwable e) {
      epoch.fail(e);
      throw e;
    }
    epoch.begin();
    recorder.rethrowListenerFailure();
    return pause;
  }

  private Pause collect(PauseKind kind, Collector.Driver driver, PauseRecorder recorder) {
    long usedBefore = usedBytes();
    Poison poison = poisons ? new Poison(space) : null;
    recorder.offTheClock(verification::beforePause);
    recorder.start();
    driver.collect(recorder);
    if (poison != null) {
      recorder.offTheClock(poison::overwriteFreedWords);
    }
    recorder.offTheClock(() -> verification.afterPause(kind));
    return recorder.end(usedBefore, usedBytes());
  }

  /** With nothing young there is nothing to remember. */
  private void makeEverythingOld(boolean blockOffsetsRecorded) {
    Regions regions = space.regions();
    for (Region region : regions.matching(region -> region.state().isYoung())) {
      regions.transition(region, RegionState.OLD);
    }
    space.cards().clean();
    if (!blockOffsetsRecorded) {
      List<Region> used = regions.matching(region -> region.usedWords() > 0);
      space.workers().forEach(used, (worker, region) -> space.rebuildBlockOffsets(region));
    }
  }

  long usedBytes() {
    allocator.publishTop();
    return space.regions().usedWords() * Long.BYTES;
  }

  boolean canRun(PauseKind kind) {
    return openNoPauseScopes == 0 && drivers.containsKey(kind);
  }

  long count() {
    return count;
  }

  List<GcListener> listeners() {
    return listeners;
  }

  void forbid() {
    openNoPauseScopes++;
  }

  void allow() {
    openNoPauseScopes--;
  }
}
