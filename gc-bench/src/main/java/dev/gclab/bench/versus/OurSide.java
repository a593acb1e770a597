package dev.gclab.bench.versus;

import dev.gclab.bench.dump.Dump;
import dev.gclab.bench.dump.LoadedDump;
import dev.gclab.bench.workload.Program;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.Shape;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.region.RegionState;
import dev.gclab.markcompact.MarkCompact;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Our heap, with both collectors installed and every check of the public API on. */
final class OurSide implements Side {
  private final Job job;
  private final Heap heap;
  private final Shape filler;
  private final List<Pause> pauses = new ArrayList<>();
  private long lastPauseNanos;
  private @Nullable LoadedDump dump;

  OurSide(Job job) {
    this.job = job;
    HeapBuilder builder =
        Heap.builder(job.heapBytes())
            .workers(job.workers())
            .collector(new MarkCompact())
            .collector(new G1Evacuation());
    this.heap =
        (job.race() == Race.MUTATOR ? builder : builder.youngBytes(job.youngBytes())).build();
    this.filler = heap.shapes().byteArray("filler[]");
    heap.addListener(
        new GcListener() {
          @Override
          public void pauseEnded(Pause pause) {
            pauses.add(pause);
          }
        });
  }

  @Override
  public Program start(Subject subject, double scale) {
    return subject.isRealProgram() ? loadDump() : subject.workload().start(heap, scale, job.seed());
  }

  private Program loadDump() {
    if (dump == null) {
      dump = Dump.read(Path.of(job.dump())).loadInto(heap);
    } else {
      dump.restore();
    }
    return new Snapshot(heap);
  }

  @Override
  public <T> T withoutPauses(Supplier<T> work) {
    try (NoPauseScope scope = heap.forbidPauses()) {
      return work.get();
    }
  }

  @Override
  public void collectFull() {
    time(heap::collect);
  }

  @Override
  public void collectYoung() {
    try (NoPauseScope scope = heap.forbidPauses()) {
      long edenRegions = heap.space().regions().count(RegionState.EDEN);
      long room = job.youngBytes() - edenRegions * heap.info().regionBytes();
      for (long i = room / FILLER_BYTES; i > 0; i--) {
        heap.allocateArray(filler, FILLER_BYTES - 2 * Long.BYTES);
      }
    }
    time(heap::collectYoung);
  }

  private void time(Runnable pause) {
    long start = System.nanoTime();
    pause.run();
    lastPauseNanos = System.nanoTime() - start;
  }

  @Override
  public void resetPauses() {
    pauses.clear();
  }

  @Override
  public void reportPauses() {
    if (job.race() == Race.MUTATOR) {
      Marker.PHASE.print("Young pauses", millisIn(PauseKind.YOUNG));
      Marker.PHASE.print("Full pauses", millisIn(PauseKind.FULL));
    } else {
      Marker.WALL.print(lastPauseNanos / 1e6);
      report("", pauses.get(0).phases());
    }
  }

  private double millisIn(PauseKind kind) {
    return pauses.stream().filter(p -> p.kind() == kind).mapToDouble(Pause::millis).sum();
  }

  private static void report(String parent, List<PhaseTime> phases) {
    for (PhaseTime time : phases) {
      String name = parent + time.phase().name();
      Marker.PHASE.print(name, time.millis());
      report(name + Measurement.PHASE_SEPARATOR, time.children());
    }
  }

  @Override
  public LiveSet census() {
    return heap.verify();
  }
}
