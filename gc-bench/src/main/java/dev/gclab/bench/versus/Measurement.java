package dev.gclab.bench.versus;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.gclab.bench.cli.Samples;
import java.util.List;
import java.util.Map;

/**
 * One side's trials of one subject.
 *
 * @param samples the milliseconds of each trial
 * @param phases the median milliseconds of each phase
 * @param checksum what the graph's self-check returned
 */
record Measurement(
    List<Double> samples,
    Map<String, Double> phases,
    long checksum,
    long liveObjects,
    long liveBytes) {
  /** Stands between the names of a phase and of its child. */
  static final String PHASE_SEPARATOR = " / ";

  @JsonProperty
  double millis() {
    return new Samples(samples).median();
  }

  /** Returns half the distance from the fastest trial to the slowest, as a share of the median. */
  @JsonProperty
  double spreadPercent() {
    return new Samples(samples).spreadPercent();
  }
}
