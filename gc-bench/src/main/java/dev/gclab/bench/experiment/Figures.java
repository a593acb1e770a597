package dev.gclab.bench.experiment;

import com.google.common.base.Splitter;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.gclab.bench.cli.Samples;
import java.util.List;
import java.util.Set;

/** One arm's measurements. A child sends the median of each to its parent, as a line of text. */
final class Figures {
  /** Sets our lines apart from the JVM's warnings. */
  private static final String PREFIX = "figure\t";

  /** A metric's name ends in its unit, unless it is a count. */
  record Metric(String workload, String name) {}

  private final ListMultimap<Metric, Double> values =
      MultimapBuilder.linkedHashKeys().arrayListValues().build();

  void add(String workload, String metric, double value) {
    values.put(new Metric(workload, metric), value);
  }

  /** Returns the keys in the order of their first values. */
  Set<Metric> keys() {
    return values.keySet();
  }

  Samples get(Metric key) {
    return new Samples(values.get(key));
  }

  List<String> medianLines() {
    return keys().stream()
        .map(key -> PREFIX + key.workload() + "\t" + key.name() + "\t" + get(key).median())
        .toList();
  }

  void addLines(List<String> lines) {
    for (String line : lines) {
      if (line.startsWith(PREFIX)) {
        List<String> fields = Splitter.on('\t').splitToList(line);
        add(fields.get(1), fields.get(2), Double.parseDouble(fields.get(3)));
      }
    }
  }
}
