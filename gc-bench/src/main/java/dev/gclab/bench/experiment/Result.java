package dev.gclab.bench.experiment;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.gclab.bench.cli.Columns;
import dev.gclab.bench.cli.Samples;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.cli.Text;
import dev.gclab.bench.experiment.Experiment.Design;
import dev.gclab.bench.experiment.Experiment.Settings;
import dev.gclab.bench.experiment.Figures.Metric;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an experiment found: the JSON object, and the table for people. */
record Result(
    String experiment,
    String jdk,
    double scale,
    int workers,
    int rounds,
    List<String> sizes,
    List<String> arms,
    String beforeArm,
    String afterArm,
    List<Row> rows) {

  /** One metric. {@code before} and {@code after} repeat the medians of two of the arms. */
  record Row(
      String workload,
      String metric,
      double before,
      double after,
      Map<String, Samples> arms,
      @Nullable String upstream) {}

  static Result of(
      Experiment experiment, Settings settings, int rounds, Map<String, Figures> figures) {
    Design design = experiment.design();
    Figures before = requireNonNull(figures.get(design.before()));
    Figures after = requireNonNull(figures.get(design.after()));
    List<Row> rows = new ArrayList<>();
    for (Metric key : after.keys()) {
      rows.add(
          new Row(
              key.workload(),
              key.name(),
              before.get(key).median(),
              after.get(key).median(),
              Maps.toMap(design.arms(), arm -> requireNonNull(figures.get(arm)).get(key)),
              design.upstream().get(key)));
    }
    return new Result(
        design.name(),
        System.getProperty("java.version"),
        settings.scale(),
        settings.workers(),
        rounds,
        experiment.sizes(settings),
        design.arms(),
        design.before(),
        design.after(),
        rows);
  }

  void print(PrintWriter out) {
    out.printf("experiment %s: JDK %s, scale %s, workers %s%n", experiment, jdk, scale, workers);
    sizes.forEach(line -> out.println("  " + line));
    out.printf("JVMs for each arm: %s. A figure is their median, then half their range.%n", rounds);
    out.printf("The ratio is before (%s) over after (%s).%n%n", beforeArm, afterArm);
    List<List<String>> table = new ArrayList<>();
    String workload = "";
    for (Row row : rows) {
      if (!row.workload().equals(workload)) {
        workload = row.workload();
        table.add(heading(workload));
      }
      table.add(cells(row));
    }
    Columns.print(table, out);
  }

  private List<String> heading(String workload) {
    List<String> cells = new ArrayList<>(List.of(workload));
    arms.forEach(arm -> cells.addAll(List.of(arm, "")));
    cells.addAll(List.of("ratio", "upstream"));
    return cells;
  }

  private static List<String> cells(Row row) {
    List<String> cells = new ArrayList<>(List.of("  " + row.metric()));
    for (Samples arm : row.arms().values()) {
      cells.add(format(row.metric(), arm.median()));
      cells.add(arm.spreadPercent() == 0 ? "" : Math.round(arm.spreadPercent()) + "%");
    }
    double ratio = row.before() / row.after();
    cells.add(Double.isFinite(ratio) ? Text.format("%.2f", ratio) : "");
    cells.add(row.upstream() == null ? "" : row.upstream());
    return cells;
  }

  private static String format(String metric, double value) {
    if (metric.endsWith("Bytes")) {
      return Sizes.format(Math.round(value));
    }
    boolean isCount = !metric.matches(".*(Millis|Micros|Nanos|Percent)");
    return Text.format(isCount ? "%,.0f" : "%,.2f", value);
  }
}
