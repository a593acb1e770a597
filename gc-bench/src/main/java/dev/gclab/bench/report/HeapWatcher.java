package dev.gclab.bench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.gclab.bench.report.PlabCharts.Sample;
import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.plab.DestinationReport;
import dev.gclab.heap.Heap;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.region.Regions;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a heap's pauses for a {@link Report}, in bounded memory. */
public final class HeapWatcher implements GcListener {
  private static final String YOUNG = "Young";
  private static final String FULL = "Full";

  private final Regions regions;
  private final Chart youngPauses = Chart.stacked("Young pauses by phase", Unit.MILLIS);
  private final Chart fullPauses = Chart.stacked("Full pauses by phase", Unit.MILLIS);
  private final Chart occupancy = Chart.stacked("Heap in use at each pause", Unit.BYTES);
  private final PlabCharts plabs = new PlabCharts();
  private final PhaseTotals phases = new PhaseTotals();

  /** Of each kind, the pause that freed the most. */
  private final Map<PauseKind, RegionMap.Change> maps = new EnumMap<>(PauseKind.class);

  private @Nullable RegionMap before;
  private double totalMillis;
  private double maxMillis;

  private HeapWatcher(Regions regions) {
    this.regions = regions;
  }

  /** Starts to watch {@code heap}. */
  public static HeapWatcher of(Heap heap) {
    HeapWatcher watcher = new HeapWatcher(heap.space().regions());
    heap.addListener(watcher);
    return watcher;
  }

  @Override
  public void pauseStarted(long id, PauseKind kind, Cause cause) {
    before = RegionMap.of(regions);
  }

  @Override
  public void pauseEnded(Pause pause) {
    boolean young = pause.kind() == PauseKind.YOUNG;
    long freed = pause.usedBeforeBytes() - pause.usedAfterBytes();
    RegionMap.Change best = maps.get(pause.kind());
    if (best == null || freed > best.freedBytes()) {
      maps.put(
          pause.kind(),
          new RegionMap.Change(
              young ? YOUNG : FULL, pause.id(), requireNonNull(before), RegionMap.of(regions)));
    }
    totalMillis += pause.millis();
    maxMillis = Math.max(maxMillis, pause.millis());
    phases.add((young ? YOUNG : FULL) + " pauses", pause);
    (young ? youngPauses : fullPauses).add(pause.id(), millisByPhase(pause));
    occupancy.add(
        pause.id(), ImmutableMap.of("Kept", pause.usedAfterBytes(), "Freed", Math.max(0, freed)));
    pause
        .report(EvacuationReport.class)
        .map(EvacuationReport::plabs)
        .ifPresent(report -> plabs.add(pause.id(), sample(report.young()), sample(report.old())));
  }

  /** Adds what it has seen to {@code report}. */
  public void addTo(Report report) {
    report
        .fact(occupancy.pauses == 1 ? "pause" : "pauses", occupancy.pauses, Unit.COUNT)
        .fact("paused in all", totalMillis, Unit.MILLIS)
        .fact("longest pause", maxMillis, Unit.MILLIS);
    report.maps.addAll(maps.values());
    report.section("Pauses", List.of(youngPauses, fullPauses, occupancy), List.of(phases.table()));
    report.section("PLABs", plabs.charts(), List.of());
  }

  /** Digits beyond a tenth of a microsecond would only make the page larger. */
  private static Map<String, Double> millisByPhase(Pause pause) {
    Map<String, Double> millis = new LinkedHashMap<>();
    for (PhaseTime time : pause.phases()) {
      millis.put(time.phase().name(), Math.rint(time.millis() * 1e4) / 1e4);
    }
    return millis;
  }

  private static Sample sample(DestinationReport destination) {
    return new Sample(
        destination.boosts().get(0).startWords() * Long.BYTES,
        destination.plabs().refills(),
        (destination.plabs().wastedWords() + destination.plabs().unusedWords()) * Long.BYTES);
  }
}
