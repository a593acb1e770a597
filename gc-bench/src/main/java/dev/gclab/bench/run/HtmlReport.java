package dev.gclab.bench.run;

import dev.gclab.bench.dump.TypeCount;
import dev.gclab.bench.report.HeapWatcher;
import dev.gclab.bench.report.Report;
import dev.gclab.bench.report.ReportFile;
import dev.gclab.bench.report.Table;
import dev.gclab.bench.report.Table.Column;
import dev.gclab.bench.report.Unit;
import dev.gclab.heap.Heap;
import java.io.File;
import java.util.List;

/** A run as a page. It is created before the run, so that it sees every pause. */
final class HtmlReport {
  private final ReportFile file;
  private final Heap heap;
  private final HeapWatcher watcher;

  HtmlReport(ReportFile file, Heap heap) {
    this.file = file;
    this.heap = heap;
    this.watcher = HeapWatcher.of(heap);
  }

  void save(RunResult result) {
    Report report =
        new Report("run", new File(result.source()).getName())
            .fact("heap", result.heapBytes(), Unit.BYTES)
            .fact("region size", result.regionBytes(), Unit.BYTES)
            .fact(result.workers() == 1 ? "worker" : "workers", result.workers(), Unit.COUNT)
            .fact("live objects", result.liveObjects(), Unit.COUNT)
            .fact("live", result.liveBytes(), Unit.BYTES);
    watcher.addTo(report);
    List<TypeCount> survivors;
    if (result.outcome() instanceof RunResult.OfDump dump) {
      survivors = dump.survivors();
      dump.notes().forEach(report::note);
    } else {
      survivors = TypeCount.histogram(heap);
    }
    report.section("Survivors", List.of(), List.of(table(survivors)));
    report.saveTo(file);
  }

  private static Table table(List<TypeCount> types) {
    return new Table(
        "Types alive after the last full pause",
        List.of(
            new Column("Type", Unit.TEXT),
            new Column("Objects", Unit.COUNT),
            new Column("Size", Unit.BYTES)),
        types.stream().map(t -> List.<Object>of(t.type(), t.objects(), t.bytes())).toList());
  }
}
