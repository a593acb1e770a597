package dev.gclab.bench.experiment;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.experiment.Figures.Metric;
import dev.gclab.bench.workload.Program;
import dev.gclab.bench.workload.Workload;
import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.g1.evacuation.TenuringFlags;
import dev.gclab.g1.plab.Boosting;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.g1.plab.PlabStats;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.markcompact.MarkCompact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** G1's ways to size a PLAB: under a spike, at start-up, and on a tight heap. */
final class PlabBoost implements Experiment {
  private static final ImmutableMap<String, PlabFlags> ARMS =
      ImmutableMap.of(
          "fixed", PlabFlags.builder().resizePlab(false).build(),
          "adaptive", PlabFlags.builder().boosting(Boosting.OFF).build(),
          "boosted", PlabFlags.builder().boosting(Boosting.TOLERATED).build(),
          "doubling", PlabFlags.builder().boosting(Boosting.ALWAYS).build());

  /** The HotSpot runs that went from 1,785 refills to 110 had this heap, with regions of 1 MiB. */
  private static final Load SPIKE = new Load("spike", Workload.SPIKY_PROMOTION, 0.25, 256, 12, 40);

  private static final Load START_UP = new Load("start-up", Workload.RETAIN_TREE, 0.125, 64, 12, 0);
  private static final Load TIGHT = new Load("tight-heap", Workload.LRU_FRAGGER, 0.125, 24, 2, 20);

  private static final int START_UPS = 11;
  private static final int START_UP_PAUSES = 3;

  /** A workload at a scale of its own, on a heap with so many regions, and so many young. */
  private record Load(
      String name, Workload workload, double size, int regions, int youngRegions, int cycles) {
    HeapBuilder heap(Settings settings) {
      long regionBytes = Long.highestOneBit((long) (Sizes.MIB * settings.scale()));
      return Heap.builder((long) (regions * Sizes.MIB * settings.scale()))
          .regionBytes(regionBytes)
          .youngBytes((long) (youngRegions * Sizes.MIB * settings.scale()))
          .workers(settings.workers());
    }

    String describe(Settings settings) {
      HeapInfo info = heap(settings).info();
      return "%s: %s in a heap of %s, %s of it young, with regions of %s"
          .formatted(
              name,
              workload,
              Sizes.format(info.capacityBytes()),
              Sizes.format(info.youngBytes()),
              Sizes.format(info.regionBytes()));
    }
  }

  @Override
  public Design design() {
    return new Design(
        "plab-boost",
        ARMS.keySet().asList(),
        "adaptive",
        "boosted",
        3,
        1,
        Map.of(
            new Metric(SPIKE.name, "peakRefills"), "500,000 before",
            new Metric(SPIKE.name, "pauseMillis"), "about 1 on x64",
            new Metric(TIGHT.name, "wastePercent"), "more if doubling"));
  }

  @Override
  public long hostBytes(Settings settings) {
    return Host.verifiedFootprint(SPIKE.heap(settings).info().capacityBytes());
  }

  @Override
  public List<String> sizes(Settings settings) {
    return List.of(SPIKE.describe(settings), START_UP.describe(settings), TIGHT.describe(settings));
  }

  @Override
  public void measure(String arm, Settings settings, Figures figures) {
    PlabFlags flags = requireNonNull(ARMS.get(arm));
    for (Load load : List.of(START_UP, TIGHT, SPIKE)) {
      run(load, load.cycles / 4, flags, settings); // A warm-up.
    }
    reportSpikes(run(SPIKE, SPIKE.cycles, flags, settings), figures);
    for (int i = 0; i < settings.repeats(START_UPS); i++) {
      reportStartUp(run(START_UP, START_UP.cycles, flags, settings).get(0), figures);
    }
    reportTightHeap(run(TIGHT, TIGHT.cycles, flags, settings), figures);
  }

  /** Returns the pauses of building the graph, and then those of each cycle. */
  private static List<List<Pause>> run(Load load, int cycles, PlabFlags flags, Settings settings) {
    G1Evacuation young =
        new G1Evacuation(flags, TenuringFlags.DEFAULTS.withMaxTenuringThreshold(1));
    List<List<Pause>> steps = new ArrayList<>(List.of(new ArrayList<>()));
    try (Heap heap = load.heap(settings).collector(young).collector(new MarkCompact()).build()) {
      Pauses.watch(heap, pause -> steps.get(steps.size() - 1).add(pause));
      try (Program program = load.workload.start(heap, load.size * settings.scale(), SEED)) {
        for (int cycle = 0; cycle < cycles; cycle++) {
          steps.add(new ArrayList<>());
          program.cycle();
        }
        program.check();
        heap.verify();
      }
    }
    return steps;
  }

  /** In each cycle, the spike is the pause that copies most, and an idle one copies least. */
  private static void reportSpikes(List<List<Pause>> steps, Figures figures) {
    List<List<Pause>> cycles = steps.subList(1, steps.size());
    long peak = cycles.stream().flatMap(List::stream).mapToLong(PlabBoost::refills).max().orElse(0);
    figures.add(SPIKE.name, "peakRefills", (double) peak);
    for (List<Pause> cycle : cycles) {
      report(SPIKE.name, Collections.max(cycle, comparingLong(PlabBoost::copiedBytes)), figures);
      report("idle", Collections.min(cycle, comparingLong(PlabBoost::copiedBytes)), figures);
    }
  }

  private static void reportStartUp(List<Pause> pauses, Figures figures) {
    for (int i = 0; i < Math.min(START_UP_PAUSES, pauses.size()); i++) {
      report(START_UP.name + "-" + (i + 1), pauses.get(i), figures);
    }
  }

  private static void report(String name, Pause pause, Figures figures) {
    figures.add(name, "refills", (double) refills(pause));
    figures.add(name, "copiedBytes", (double) copiedBytes(pause));
    figures.add(name, "wasteBytes", (double) wasteBytes(pause));
    figures.add(name, "pauseMillis", pause.millis());
  }

  private static void reportTightHeap(List<List<Pause>> steps, Figures figures) {
    List<Pause> all = steps.stream().flatMap(List::stream).toList();
    List<Pause> young = all.stream().filter(pause -> pause.kind() == PauseKind.YOUNG).toList();
    double waste = young.stream().mapToDouble(PlabBoost::wasteBytes).sum();
    double copied = young.stream().mapToDouble(PlabBoost::copiedBytes).sum();
    young.forEach(pause -> figures.add(TIGHT.name, "refills", (double) refills(pause)));
    figures.add(TIGHT.name, "wastePercent", 100 * waste / (copied + waste));
    figures.add(TIGHT.name, "youngPauses", young.size());
    figures.add(TIGHT.name, "fullPauses", all.size() - young.size());
    figures.add(TIGHT.name, "allPausesMillis", all.stream().mapToDouble(Pause::millis).sum());
  }

  private static long refills(Pause pause) {
    return sum(pause, PlabStats::refills);
  }

  /** The tails of all PLABs: those retired for a refill, and those left when the pause ends. */
  private static long wasteBytes(Pause pause) {
    return Long.BYTES * sum(pause, plabs -> plabs.wastedWords() + plabs.unusedWords());
  }

  private static long copiedBytes(Pause pause) {
    return Long.BYTES * sum(pause, plabs -> plabs.usedWords() + plabs.directAllocatedWords());
  }

  /** Sums over both destinations. A full pause has no PLABs. */
  private static long sum(Pause pause, ToLongFunction<PlabStats> counter) {
    return pause
        .report(EvacuationReport.class)
        .map(EvacuationReport::plabs)
        .map(
            plabs ->
                counter.applyAsLong(plabs.young().plabs())
                    + counter.applyAsLong(plabs.old().plabs()))
        .orElse(0L);
  }
}
