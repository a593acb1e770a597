package dev.gclab.bench.plab;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.gclab.bench.plab.Replay.Copying;
import dev.gclab.bench.plab.Replay.Estimate;
import dev.gclab.bench.plab.Replay.Pause;
import dev.gclab.bench.report.Chart;
import dev.gclab.bench.report.PlabCharts;
import dev.gclab.bench.report.PlabCharts.Sample;
import dev.gclab.bench.report.Report;
import dev.gclab.bench.report.Table;
import dev.gclab.bench.report.Table.Column;
import dev.gclab.bench.report.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replay as a page. */
final class HtmlReport {
  private static final int NAMED_LOGS = 3;

  private HtmlReport() {}

  static Report of(List<Path> logs, Replay replay) {
    String names =
        logs.stream()
            .limit(NAMED_LOGS)
            .map(log -> String.valueOf(log.getFileName()))
            .collect(joining(", "));
    Report report =
        new Report("plab", logs.size() > NAMED_LOGS ? names + ", …" : names)
            .fact("pauses", replay.pauseCount(), Unit.COUNT)
            .fact("with PLABs far too small", replay.undersizedPauses(), Unit.COUNT)
            .fact("sizing lines", replay.sizingLines(), Unit.COUNT)
            .fact("reproduced to the byte", replay.sizingMatches(), Unit.COUNT);
    addNotes(replay, report);
    addCharts(replay, report);
    report.section("Worst pauses", List.of(), List.of(worstPauses(replay)));
    return report;
  }

  private static void addNotes(Replay replay, Report report) {
    if (replay.firstMismatch() != null) {
      report.note(TextReport.advice(replay.sizingMismatches(), replay.firstMismatch()));
    }
    if (replay.runs() > 1) {
      report.note(
          "The log covers " + replay.runs() + " runs of a JVM, and GC ids start again with each.");
    }
    if (replay.damagedLines() > 0) {
      report.note("Lines skipped as cut off or garbled: " + replay.damagedLines() + ".");
    }
  }

  private static void addCharts(Replay replay, Report report) {
    Chart times = Chart.stacked("Pause time", Unit.MILLIS);
    Chart estimates = Chart.lines("Estimated refills", Unit.COUNT);
    PlabCharts plabs = new PlabCharts();
    for (Pause pause : replay.pauses()) {
      if (pause.millis() != null) {
        times.add(pause.gc(), Map.of("Time", pause.millis()));
      }
      plabs.add(pause.gc(), sample(pause.young()), sample(pause.old()));
      if (estimates(pause).findAny().isPresent()) {
        estimates.add(
            pause.gc(),
            ImmutableMap.of(
                "Without boosting", sum(pause, Estimate::refillsWithoutBoosting),
                "With boosting", sum(pause, Estimate::refillsWithBoosting)));
      }
    }
    report.section("Pauses", List.of(times), List.of());
    report.section("PLABs", plabs.charts(), List.of());
    report.section("Boosting", List.of(estimates), List.of());
  }

  private static Table worstPauses(Replay replay) {
    return new Table(
        "Estimated refills where PLABs were far too small",
        List.of(
            new Column("Pause", Unit.TEXT),
            new Column("With boosting", Unit.COUNT),
            new Column("Without", Unit.COUNT)),
        replay.worstPauses().stream()
            .map(
                pause ->
                    List.<Object>of(
                        "GC("
                            + pause.gc()
                            + ")"
                            + (replay.runs() > 1 ? " of run " + pause.run() : ""),
                        sum(pause, Estimate::refillsWithBoosting),
                        sum(pause, Estimate::refillsWithoutBoosting)))
            .toList());
  }

  private static Sample sample(@Nullable Copying copying) {
    return copying == null
        ? Sample.UNKNOWN
        : new Sample(copying.plabBytes(), copying.refills(), copying.wasteBytes());
  }

  private static long sum(Pause pause, ToLongFunction<Estimate> refills) {
    return estimates(pause).mapToLong(refills).sum();
  }

  private static Stream<Estimate> estimates(Pause pause) {
    return Stream.concat(Stream.ofNullable(pause.young()), Stream.ofNullable(pause.old()))
        .flatMap(copying -> Stream.ofNullable(copying.estimate()));
  }
}
