package dev.gclab.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import dev.gclab.bench.cli.Usage;
import dev.gclab.heap.Heap;
import dev.gclab.heap.event.GcLog;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The logs of a run. No file is touched until there is a heap to log. */
final class Logs implements AutoCloseable {
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd_HH-mm-ss");

  private final Collection<LogOption> options;
  private final List<File> otherFiles;
  private final PrintWriter out;
  private final PrintWriter err;
  private final List<GcLog> logs = new ArrayList<>();
  private final Closer files = Closer.create();

  /** No log may be one of the run's {@code otherFiles}. */
  Logs(List<String> options, List<File> otherFiles, PrintWriter out, PrintWriter err) {
    this.options = LogOption.merge(options);
    this.otherFiles = otherFiles;
    this.out = out;
    this.err = err;
  }

  void attachTo(Heap heap) throws IOException {
    for (LogOption option : options) {
      GcLog log = option.open(open(option.output()));
      logs.add(log);
      heap.addListener(log);
    }
  }

  void warnOfUnmatchedSelections() {
    for (GcLog log : logs) {
      for (String selection : log.unmatchedSelections()) {
        err.println("gclab: no line of this run had the tags of -Xlog:" + selection + ".");
      }
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }

  private Appendable open(String output) throws IOException {
    return switch (output) {
      case LogOption.STDOUT -> out;
      case LogOption.STDERR -> err;
      default -> openFile(Usage.path(expand(output.substring(LogOption.FILE.length()))).toFile());
    };
  }

  private Appendable openFile(File file) throws IOException {
    for (File other : otherFiles) {
      Usage.require(!isSame(file, other), "-Xlog would overwrite " + other + "; name another file");
    }
    return files.register(new BufferedWriter(new FileWriter(file, UTF_8)));
  }

  private static boolean isSame(File one, File other) throws IOException {
    return (one.exists() && other.exists())
        ? Files.isSameFile(one.toPath(), other.toPath())
        : one.getCanonicalFile().equals(other.getCanonicalFile());
  }

  private static String expand(String name) {
    return name.replace("%p", String.valueOf(ProcessHandle.current().pid()))
        .replace("%t", STAMP.format(LocalDateTime.now(ZoneId.systemDefault())));
  }
}
