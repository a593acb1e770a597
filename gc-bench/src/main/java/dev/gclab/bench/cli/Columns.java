package dev.gclab.bench.cli;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;

/** Prints tables as text. */
public final class Columns {
  private Columns() {}

  /** Prints rows of equal length: the first column flush left, and the others flush right. */
  public static void print(List<List<String>> table, PrintWriter out) {
    int[] widths = IntStream.range(0, table.get(0).size()).map(c -> width(table, c)).toArray();
    for (List<String> cells : table) {
      StringBuilder line = new StringBuilder(Strings.padEnd(cells.get(0), widths[0], ' '));
      for (int column = 1; column < cells.size(); column++) {
        line.append(Strings.padStart(cells.get(column), widths[column] + 2, ' '));
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private static int width(List<List<String>> table, int column) {
    return table.stream().mapToInt(cells -> cells.get(column).length()).max().orElseThrow();
  }
}
