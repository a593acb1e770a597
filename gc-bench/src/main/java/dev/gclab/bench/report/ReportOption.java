package dev.gclab.bench.report;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --report} option of {@code run} and {@code plab}. */
public final class ReportOption {
  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write a page of charts, which works offline.")
  private @Nullable Path path;

  /** Returns the file if one was asked for, and refuses one that cannot be written. */
  public Optional<ReportFile> file() {
    return Optional.ofNullable(path).map(ReportFile::at);
  }
}
