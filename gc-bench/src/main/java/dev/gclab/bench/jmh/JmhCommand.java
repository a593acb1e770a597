package dev.gclab.bench.jmh;

import com.google.common.base.Throwables;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.FailedRunException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** {@code gclab jmh}: hands its arguments to JMH. */
@Command(
    name = "jmh",
    customSynopsis = "gclab jmh [--quick] [REGEXP...] [JMH OPTION...]",
    description = "Run the JMH benchmarks whose names match, with JMH's own options.",
    footer = "%nExample: gclab jmh --quick MarkBitIteration -p percent=5 -p layout=RANDOM")
public final class JmhCommand implements Runnable {
  private static final int QUICK_ITERATIONS = 3;
  private static final TimeValue QUICK_TIME = TimeValue.milliseconds(100);

  @Option(names = "--quick", description = "One fork of short iterations, for a rough figure.")
  private boolean quick;

  @Option(names = "--jmh-help", description = "List JMH's own options.")
  private boolean jmhHelp;

  @Unmatched private List<String> arguments = new ArrayList<>();

  @Override
  public void run() {
    try {
      execute(new CommandLineOptions(arguments.toArray(String[]::new)));

    } catch (CommandLineOptionException e) {
      throw new BadInputException(e.getMessage() + "; see 'gclab jmh --jmh-help'.", e);
    } catch (NoBenchmarksException | PatternSyntaxException e) {
      throw new BadInputException("no benchmark matches; 'gclab jmh -l' lists them.", e);
    } catch (ProfilersFailedException e) {
      throw new BadInputException("a profiler cannot start; 'gclab jmh -lprof' lists them.", e);
    } catch (RunnerException | IOException | RuntimeException e) {
      if (!(e.getCause() instanceof BenchmarkException failure)) {
        // JMH has no type for a file that it cannot write, or a JVM that it cannot start.
        throw new BadInputException(
            "JMH cannot run ("
                + Throwables.getRootCause(e).getMessage()
                + "); see 'gclab jmh --jmh-help'.",
            e);
      }
      Throwable first = Stream.of(failure.getSuppressed()).findFirst().orElse(failure);
      throw new FailedRunException("a benchmark failed: " + first.getMessage());
    }
  }

  private void execute(CommandLineOptions given) throws IOException, RunnerException {
    if (jmhHelp || given.shouldHelp()) {
      given.showHelp();
    } else if (given.shouldListProfilers()) {
      given.listProfilers();
    } else if (given.shouldListResultFormats()) {
      given.listResultFormats();
    } else if (given.shouldListWithParams()) {
      new Runner(given).listWithParams(given);
    } else if (given.shouldList()) {
      new Runner(given).list();
    } else {
      new Runner(withDefaults(given, quick)).run();
    }
  }

  /** Fills in what the user left open. A wrong answer stops the run, where JMH would carry on. */
  static Options withDefaults(Options given, boolean quick) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .parent(given)
            .shouldFailOnError(given.shouldFailOnError().orElse(true));
    if (quick) {
      options
          .forks(given.getForkCount().orElse(1))
          .warmupIterations(given.getWarmupIterations().orElse(QUICK_ITERATIONS))
          .warmupTime(given.getWarmupTime().orElse(QUICK_TIME))
          .measurementIterations(given.getMeasurementIterations().orElse(QUICK_ITERATIONS))
          .measurementTime(given.getMeasurementTime().orElse(QUICK_TIME));
    }
    return options.build();
  }
}
