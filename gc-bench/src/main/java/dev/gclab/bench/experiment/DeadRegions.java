package dev.gclab.bench.experiment;

import static dev.gclab.markcompact.Phases.ADJUST_POINTERS;
import static dev.gclab.markcompact.Phases.CALCULATE_ADDRESSES;
import static dev.gclab.markcompact.Phases.COPY_OBJECTS;
import static dev.gclab.markcompact.Phases.HUMONGOUS_OBJECTS;
import static dev.gclab.markcompact.Phases.MARK;
import static dev.gclab.markcompact.Phases.REBUILD_REGION_SETS;
import static dev.gclab.markcompact.Phases.REGULAR_OBJECTS;
import static dev.gclab.markcompact.Phases.RESET_BITMAP;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.experiment.Figures.Metric;
import dev.gclab.bench.workload.Program;
import dev.gclab.bench.workload.Workload;
import dev.gclab.heap.Heap;
import dev.gclab.heap.event.Pause;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markcompact.CompactionReport;
import dev.gclab.markcompact.MarkCompact;
import java.util.List;
import java.util.Map;

/** Shenandoah's two uses of liveness: immediate trash and the dead-region shortcut. */
final class DeadRegions implements Experiment {
  private static final ImmutableMap<String, MarkCompact> ARMS =
      ImmutableMap.of(
          "neither", new MarkCompact(CellDecoder.TRAILING_ZEROS, false, false),
          "trash", new MarkCompact(CellDecoder.TRAILING_ZEROS, true, false),
          "shortcut", new MarkCompact(CellDecoder.TRAILING_ZEROS, false, true),
          "both", new MarkCompact(CellDecoder.TRAILING_ZEROS, true, true));

  private static final Load SERIAL = new Load(Workload.SERIAL, 8, 1, 2);

  /**
   * As upstream, a tenth of the tree's heap survives, and near two thirds of the cache's. Serial
   * has the fewest pauses, so it comes last, when the code is warmest.
   */
  private static final ImmutableList<Load> LOADS =
      ImmutableList.of(
          new Load(Workload.RETAIN_TREE, 0.25, 1, 9),
          new Load(Workload.LRU_FRAGGER, 0.25, 0.15, 6),
          new Load(Workload.HUMONGOUS_CHURN, 0.25, 1, 22),
          SERIAL);

  private static final double WARM_UP_SCALE = 1.0 / 64;
  private static final int WARM_UPS = 4;

  /**
   * A workload that runs until it has filled its heap a few times. Nothing asks for a pause.
   *
   * @param size its own scale, when the experiment's is 1
   * @param heapShare the part of the suggested heap that it gets
   */
  private record Load(Workload workload, double size, double heapShare, int cycles) {
    double scaled(double scale) {
      return Math.min(size * scale, Workload.MAX_SCALE);
    }

    long heapBytes(double scale) {
      return Heap.builder((long) (workload.heapBytes(scaled(scale)) * heapShare))
          .info()
          .capacityBytes();
    }
  }

  @Override
  public Design design() {
    return new Design(
        "dead-regions",
        ARMS.keySet().asList(),
        "neither",
        "both",
        2,
        Host.defaultWorkers(),
        Map.of(
            new Metric("serial", "pauseMillis"), "4.32",
            new Metric("retain-tree", "pauseMillis"), "0.99",
            new Metric("lru-fragger", "pauseMillis"), "0.99"));
  }

  @Override
  public long hostBytes(Settings settings) {
    return Host.verifiedFootprint(SERIAL.heapBytes(settings.scale()));
  }

  @Override
  public List<String> sizes(Settings settings) {
    return LOADS.stream()
        .map(
            load ->
                "%s: %s cycles in a heap of %s"
                    .formatted(
                        load.workload, load.cycles, Sizes.format(load.heapBytes(settings.scale()))))
        .toList();
  }

  @Override
  public void measure(String arm, Settings settings, Figures figures) {
    MarkCompact collector = requireNonNull(ARMS.get(arm));
    Settings small = new Settings(Math.min(WARM_UP_SCALE, settings.scale()), settings.workers());
    for (int i = 0; i < settings.repeats(WARM_UPS); i++) {
      LOADS.forEach(load -> run(load, collector, small, new Figures()));
    }
    LOADS.forEach(load -> run(load, collector, settings, figures));
  }

  private static void run(Load load, MarkCompact collector, Settings settings, Figures figures) {
    String name = load.workload.toString();
    try (Heap heap =
        Heap.builder(load.heapBytes(settings.scale()))
            .workers(settings.workers())
            .collector(collector)
            .build()) {
      Pauses.watch(heap, pause -> report(name, pause, heap, figures));
      try (Program program = load.workload.start(heap, load.scaled(settings.scale()), SEED)) {
        for (int cycle = 0; cycle < load.cycles; cycle++) {
          program.cycle();
        }
        program.check();
        heap.verify();
      }
      figures.add(name, "pauses", (double) heap.pauseCount());
    }
  }

  private static void report(String name, Pause pause, Heap heap, Figures figures) {
    figures.add(name, "pauseMillis", pause.millis());
    figures.add(name, "markMillis", Pauses.millis(pause, MARK));
    figures.add(name, "addressesMillis", Pauses.millis(pause, CALCULATE_ADDRESSES));
    figures.add(name, "adjustMillis", Pauses.millis(pause, ADJUST_POINTERS));
    figures.add(name, "copyRegularMillis", Pauses.millis(pause, COPY_OBJECTS, REGULAR_OBJECTS));
    figures.add(name, "copyHumongousMillis", Pauses.millis(pause, COPY_OBJECTS, HUMONGOUS_OBJECTS));
    figures.add(name, "resetBitmapMillis", Pauses.millis(pause, COPY_OBJECTS, RESET_BITMAP));
    figures.add(name, "rebuildMillis", Pauses.millis(pause, COPY_OBJECTS, REBUILD_REGION_SETS));
    CompactionReport report = pause.report(CompactionReport.class).orElseThrow();
    figures.add(name, "regionsWalked", (double) report.regionsWalked());
    figures.add(name, "wordsMoved", (double) report.wordsMoved());
    figures.add(name, "usedAfterBytes", (double) pause.usedAfterBytes());
    long largest = heap.space().regions().longestEmptyRun() * heap.info().regionBytes();
    figures.add(name, "largestAllocationBytes", (double) largest);
  }
}
