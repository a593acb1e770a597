package dev.gclab.bench.experiment;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.gclab.bench.cli.ChildJvm;
import dev.gclab.bench.experiment.Experiment.Design;
import dev.gclab.bench.experiment.Experiment.Settings;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs an experiment's arms in turn, each in a fresh JVM. */
final class Arms {
  private Arms() {}

  /** Returns each arm's figures, with one value from each of its JVMs. */
  static Map<String, Figures> run(
      Experiment experiment, Settings settings, int rounds, Consumer<String> progress) {
    Design design = experiment.design();
    // Creating one of our heaps touches all of it anyway.
    ChildJvm jvm =
        ChildJvm.of(ChildJvm.currentJava())
            .hosting(experiment.hostBytes(settings))
            .with("-XX:-AlwaysPreTouch");
    Map<String, Figures> figures = Maps.toMap(design.arms(), arm -> new Figures());
    for (int round = 1; round <= rounds; round++) {
      // There and back, so that a machine that drifts favours no arm.
      for (String arm : round % 2 == 1 ? design.arms() : Lists.reverse(design.arms())) {
        progress.accept("round %s of %s: %s".formatted(round, rounds, arm));
        List<String> arguments =
            List.of(design.name(), arm, "" + settings.scale(), "" + settings.workers());
        requireNonNull(figures.get(arm)).addLines(jvm.run(Arms.class, arguments));
      }
    }
    return figures;
  }

  /** The child's side: takes an experiment, an arm, a scale and a number of workers. */
  public static void main(String[] args) {
    Settings settings = new Settings(Double.parseDouble(args[2]), Integer.parseInt(args[3]));
    Figures figures = new Figures();
    Experiment.named(args[0]).measure(args[1], settings, figures);
    figures.medianLines().forEach(System.out::println);
  }
}
