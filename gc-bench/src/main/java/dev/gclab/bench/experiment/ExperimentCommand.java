package dev.gclab.bench.experiment;

import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Output;
import dev.gclab.bench.cli.Progress;
import dev.gclab.bench.cli.Usage;
import dev.gclab.bench.experiment.Experiment.Settings;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gclab experiment}: its options. */
@Command(
    name = "experiment",
    description = "Measure one upstream change, before and after, in child JVMs.",
    sortOptions = false,
    footer = "%nExample: gclab experiment dead-regions --scale 0.25")
public final class ExperimentCommand implements Runnable {
  private static final double MIN_SCALE = 0.01;
  private static final int MAX_SCALE = 16;

  @Parameters(
      paramLabel = "markbits|dead-regions|plab-boost",
      description = "V8's cell decoding, Shenandoah's shortcuts, or G1's PLAB boosting.")
  private String name = "";

  @Option(
      names = "--scale",
      paramLabel = "X",
      description =
          "Multiply the sizes; below 1, the repeats too. Default: 1, or less to fit half the"
              + " machine's memory.")
  private @Nullable Double scale;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "The JVMs for each arm. Default: 2 to 4, by experiment.")
  private @Nullable Integer rounds;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "The threads of a pause. Default: one a processor for dead-regions, else 1.")
  private @Nullable Integer workers;

  @Mixin private Output output;

  @Override
  public void run() {
    Experiment experiment = Experiment.named(name);
    int jvms = Objects.requireNonNullElse(rounds, experiment.design().rounds());
    int threads = Objects.requireNonNullElse(workers, experiment.design().workers());
    Usage.requireAtLeast("--rounds", 1, jvms);
    Usage.requireWorkers(threads);
    Usage.require(
        scale == null || (scale >= MIN_SCALE && scale <= MAX_SCALE),
        "--scale must be from %s to %s, not %s".formatted(MIN_SCALE, MAX_SCALE, scale));
    Settings settings =
        scale == null
            ? fitting(experiment, threads, Host.current().memoryBytes())
            : new Settings(scale, threads);
    Map<String, Figures> figures = Arms.run(experiment, settings, jvms, Progress::step);
    Result result = Result.of(experiment, settings, jvms, figures);
    output.print(result, result::print);
  }

  /** Halves the scale until an arm fits half of {@code memoryBytes}. */
  static Settings fitting(Experiment experiment, int workers, long memoryBytes) {
    Settings settings = new Settings(1, workers);
    while (experiment.hostBytes(settings) > memoryBytes / 2 && settings.scale() / 2 >= MIN_SCALE) {
      settings = new Settings(settings.scale() / 2, workers);
    }
    return settings;
  }
}
