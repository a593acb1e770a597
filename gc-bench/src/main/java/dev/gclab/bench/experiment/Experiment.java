package dev.gclab.bench.experiment;

import com.google.common.collect.ImmutableList;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.experiment.Figures.Metric;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One upstream change, and how to measure it. */
interface Experiment {
  /**
   * What is compared, and with what.
   *
   * @param name what users type
   * @param arms all arms, {@code before} and {@code after} among them
   * @param rounds the JVMs for each arm, by default
   * @param workers the threads of a pause, by default
   * @param upstream what the change's author reported
   */
  record Design(
      String name,
      ImmutableList<String> arms,
      String before,
      String after,
      int rounds,
      int workers,
      Map<Metric, String> upstream) {}

  /** What the user chose, which is the same for every arm. */
  record Settings(double scale, int workers) {
    /** Returns how often to repeat a step: a small scale is for a quick look, so less often. */
    int repeats(int atScale1) {
      return (int) Math.ceil(atScale1 * Math.min(1, scale));
    }
  }

  long SEED = 1;

  static Experiment named(String name) {
    return Stream.of(new MarkBits(), new DeadRegions(), new PlabBoost())
        .filter(experiment -> experiment.design().name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no experiment '%s'; choose markbits, dead-regions or plab-boost."
                        .formatted(name)));
  }

  Design design();

  /** Returns the Java heap that an arm needs. */
  long hostBytes(Settings settings);

  /** Returns a line for each workload, with its sizes. */
  List<String> sizes(Settings settings);

  /** Warms up, measures one arm in this JVM, and checks its answers. */
  void measure(String arm, Settings settings, Figures figures);
}
