package dev.gclab.bench.plab;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.Output;
import dev.gclab.bench.cli.Usage;
import dev.gclab.bench.cli.XxFlags;
import dev.gclab.bench.plab.Replay.Size;
import dev.gclab.bench.report.ReportFile;
import dev.gclab.bench.report.ReportOption;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code plab} subcommand. */
@Command(
    name = "plab",
    description = "Replay HotSpot's PLAB sizing and find the pauses whose PLABs were too small.",
    sortOptions = false,
    footer = {
      "%nAlso pass the options that the JVM ran with, such as -XX:PLABWeight=35 or",
      "-XX:-ResizePLAB. Those that do not bear on PLABs are ignored."
    })
public final class PlabCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private Output output;
  @Mixin private XxFlags flags;
  @Mixin private ReportOption report;

  @Parameters(
      arity = "1..*",
      paramLabel = "LOG",
      description = "Logs of '-Xlog:gc*,gc+plab=debug', plain or gzipped, in any order.")
  private List<Path> logs;

  @Option(
      names = "--jdk",
      paramLabel = "N",
      description = "The JDK release, where the log does not name it.")
  private @Nullable Integer jdk;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many of the worst pauses to list. Default: ${DEFAULT-VALUE}.")
  private int top = 20;

  // These two let a JVM's options be pasted whole.
  @Option(
      names = {"-D", "--add-opens", "--add-exports", "--add-modules"},
      hidden = true)
  @SuppressWarnings("unused")
  private List<String> ignoredSettings;

  @Option(
      names = {"-server", "-ea", "-da", "-verbose:gc"},
      hidden = true)
  @SuppressWarnings("unused")
  private boolean[] ignoredSwitches;

  @Override
  public void run() {
    Usage.requireAtLeast("--top", 1, top);
    if (output.isJson()) {
      printJson();
    } else {
      Replay replay = replay(size -> {});
      output.print(replay, out -> TextReport.print(replay, out));
    }
  }

  private Replay replay(Consumer<Size> sizes) {
    JvmOptions jvm = new JvmOptions(flags.values(), jdk);
    Optional<ReportFile> page = report.file();
    Replay replay = Replayer.replay(logs, jvm, top, /* keepSeries= */ page.isPresent(), sizes);
    page.ifPresent(file -> HtmlReport.of(logs, replay).saveTo(file));
    return replay;
  }

  private void printJson() {
    try (JsonReport json = new JsonReport()) {
      Replay replay = replay(json::add);
      json.print(replay, command.commandLine().getOut());
      if (replay.firstMismatch() != null) {
        PrintWriter err = command.commandLine().getErr();
        err.print(TextReport.advice(replay.sizingMismatches(), replay.firstMismatch()));
        err.flush();
      }
    } catch (IOException e) {
      throw BadInputException.noTemporaryFile(e);
    }
  }
}
