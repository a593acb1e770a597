package dev.gclab.bench;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.jmh.JmhCommand;
import dev.gclab.bench.plab.PlabCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code gclab} command: its subcommands and its exit statuses. */
@Command(
    name = "gclab",
    description = "A real garbage collector, small enough to read.",
    mixinStandardHelpOptions = true,
    version = "gclab 0.1.0",
    scope = ScopeType.INHERIT,
    subcommands = {PlabCommand.class, JmhCommand.class})
public final class Gclab {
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
        .setParameterExceptionHandler(Gclab::refuseUsage)
        .setExecutionExceptionHandler(Gclab::explainFailure);
  }

  private static int refuseUsage(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    String name = command.getCommandSpec().qualifiedName();
    command.getErr().printf("gclab: %s; see '%s --help'.%n", e.getMessage(), name);
    return BAD_INPUT;
  }

  private static int explainFailure(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    if (e instanceof BadInputException) {
      command.getErr().println("gclab: " + e.getMessage());
      return BAD_INPUT;
    }
    throw e;
  }
}
