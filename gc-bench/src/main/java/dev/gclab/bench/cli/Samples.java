package dev.gclab.bench.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.List;

/** One or more measurements of the same thing. */
public record Samples(List<Double> values) {
  public Samples {
    values = List.copyOf(values);
  }

  @JsonProperty
  public double median() {
    return Quantiles.median().compute(values);
  }

  /** Returns half the range as a percentage of the median, or 0 if the median is. */
  @JsonProperty
  public double spreadPercent() {
    return median() == 0 ? 0 : 50 * (Collections.max(values) - Collections.min(values)) / median();
  }
}
