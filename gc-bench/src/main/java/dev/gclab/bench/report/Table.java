package dev.gclab.bench.report;

import java.util.List;

/**
 * A table. Its first column is text, indented by its leading spaces; its last is drawn as bars too.
 */
public record Table(String title, List<Column> columns, List<? extends List<?>> rows) {
  /** A column. */
  public record Column(String name, Unit unit) {}
}
