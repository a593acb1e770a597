package dev.gclab.bench;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.ChildJvm;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.cli.Text;
import dev.gclab.bench.experiment.ExperimentCommand;
import dev.gclab.bench.explain.ExplainCommand;
import dev.gclab.bench.jmh.JmhCommand;
import dev.gclab.bench.plab.PlabCommand;
import dev.gclab.bench.run.RunCommand;
import dev.gclab.bench.versus.VersusCommand;
import dev.gclab.bench.workload.DamagedGraphException;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.HeapVerificationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;

/** The {@code gclab} command: its subcommands and its exit statuses. */
@Command(
    name = "gclab",
    description = "A real garbage collector, small enough to read.",
    mixinStandardHelpOptions = true,
    version = "gclab 0.1.0",
    scope = ScopeType.INHERIT,
    subcommands = {
      RunCommand.class,
      PlabCommand.class,
      ExperimentCommand.class,
      VersusCommand.class,
      JmhCommand.class,
      ExplainCommand.class
    })
public final class Gclab {
  private static final int HEAP_FAILED = 1;
  private static final int BAD_INPUT = 2;

  private Gclab() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** Returns the command, ready to execute. */
  public static CommandLine commandLine() {
    return new CommandLine(new Gclab())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionStrategy(Gclab::execute)
        .setParameterExceptionHandler(Gclab::refuseUsage)
        .setExecutionExceptionHandler(Gclab::explainFailure);
  }

  private static int execute(ParseResult parsed) {
    try {
      return new RunLast().execute(parsed);
    } catch (OutOfMemoryError e) {
      long had = Runtime.getRuntime().maxMemory();
      return fail(
          parsed.commandSpec().commandLine(),
          BAD_INPUT,
          "this JVM ran out of memory (%s); start java with -Xmx%s or more, or choose a smaller job."
              .formatted(e.getMessage(), Sizes.spell(2 * had)));
    }
  }

  private static int refuseUsage(ParameterException e, String[] args) {
    String name = e.getCommandLine().getCommandSpec().qualifiedName();
    return fail(e.getCommandLine(), BAD_INPUT, e.getMessage() + "; see '" + name + " --help'.");
  }

  private static int explainFailure(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    String cause = String.valueOf(e.getMessage());
    if (e instanceof BadInputException) {
      return fail(command, BAD_INPUT, cause);
    } else if (e instanceof ChildJvm.FailedException) {
      return fail(command, HEAP_FAILED, cause + ".");
    } else if (e instanceof HeapExhaustedException) {
      return fail(
          command, HEAP_FAILED, "the heap is exhausted (" + cause + "); give a larger --heap.");
    } else if (e instanceof HeapVerificationException || e instanceof DamagedGraphException) {
      return fail(
          command,
          HEAP_FAILED,
          cause + "; a collector is at fault, so please report this command.");
    }
    throw e;
  }

  private static int fail(CommandLine command, int status, String sentence) {
    command.getErr().println("gclab: " + Text.printable(sentence));
    return status;
  }
}
