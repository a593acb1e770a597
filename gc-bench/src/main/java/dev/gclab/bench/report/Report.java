package dev.gclab.bench.report;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;

/** What {@code --report} shows. The page gets its fields as JSON; empty parts are left out. */
@JsonAutoDetect(fieldVisibility = Visibility.ANY)
public final class Report {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/uPlot";
  private static final Page PAGE =
      new Page(
          Report.class,
          "report.html",
          List.of(UPLOT + ".min.css", "report.css"),
          List.of(
              UPLOT + ".iife.min.js",
              "units.js",
              "fills.js",
              "regions.js",
              "charts.js",
              "tables.js",
              "report.js"));

  record Fact(String label, Number value, Unit unit) {}

  record Section(String title, List<Chart> charts, List<Table> tables) {}

  final String command;
  final String title;
  final List<Fact> facts = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final List<RegionMap.Change> maps = new ArrayList<>();
  final List<Section> sections = new ArrayList<>();

  public Report(String command, String title) {
    this.command = command;
    this.title = title;
  }

  @CanIgnoreReturnValue
  public Report fact(String label, Number value, Unit unit) {
    facts.add(new Fact(label, value, unit));
    return this;
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  public void section(String title, List<Chart> charts, List<Table> tables) {
    Section section =
        new Section(
            title,
            charts.stream().filter(chart -> chart.pauses > 0).toList(),
            tables.stream().filter(table -> !table.rows().isEmpty()).toList());
    if (!section.charts().isEmpty() || !section.tables().isEmpty()) {
      sections.add(section);
    }
  }

  public void saveTo(ReportFile file) {
    file.save(PAGE, this);
  }
}
