package dev.gclab.bench.report;

import java.util.List;

/** A table. The page draws its last column as bars too, and shows a long one a part at a time. */
public record Table(String title, List<Column> columns, List<? extends List<?>> rows) {
  /** A column. */
  public record Column(String name, Unit unit) {}
}
