package dev.gclab.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import dev.gclab.bench.cli.BadInputException;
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
  private final File source;
  private final PrintWriter out;
  private final PrintWriter err;
  private final List<GcLog> logs = new ArrayList<>();
  private final Closer files = Closer.create();

  /** No log may overwrite {@code source}. */
  Logs(List<String> options, File source, PrintWriter out, PrintWriter err) {
    this.options = LogOption.merge(options);
    this.source = source;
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
      default -> openFile(new File(expand(output.substring(LogOption.FILE.length()))));
    };
  }

  private Appendable openFile(File file) throws IOException {
    if (file.exists() && source.exists() && Files.isSameFile(file.toPath(), source.toPath())) {
      throw new BadInputException("-Xlog would overwrite " + source + "; name another file.");
    }
    return files.register(new BufferedWriter(new FileWriter(file, UTF_8)));
  }

  private static String expand(String name) {
    return name.replace("%p", String.valueOf(ProcessHandle.current().pid()))
        .replace("%t", STAMP.format(LocalDateTime.now(ZoneId.systemDefault())));
  }
}
