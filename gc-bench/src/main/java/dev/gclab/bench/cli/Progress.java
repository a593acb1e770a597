package dev.gclab.bench.cli;

import java.io.InputStream;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress bars, which go to standard error, and only to a terminal. */
public final class Progress {
  /** Java cannot ask whether standard error is a terminal, so the launcher says. */
  private static final String TERMINAL_PROPERTY = "gclab.terminal";

  private static final int WIDTH = 79;
  private static final int UPDATE_MILLIS = 200;

  private Progress() {}

  /** Returns a stream that shows how much of {@code bytes} has been read, until it is closed. */
  public static InputStream watch(InputStream in, String task, long bytes) {
    if (!isTerminal()) {
      return in;
    }
    return ProgressBar.wrap(
        in,
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(bytes)
            .setUnit(" MiB", Sizes.MIB)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(UPDATE_MILLIS)
            .setConsumer(new Line()));
  }

  /** Says which step of a long job has begun. */
  public static void step(String step) {
    if (isTerminal()) {
      System.err.println("Timing " + step);
    }
  }

  private static boolean isTerminal() {
    String told = System.getProperty(TERMINAL_PROPERTY);
    return told == null ? hasConsole() : Boolean.parseBoolean(told);
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal came after Java 17.
  private static boolean hasConsole() {
    return System.console() != null;
  }

  /** Redraws one line, and leaves it blank. */
  private static final class Line implements ProgressBarConsumer {
    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public void accept(String bar) {
      System.err.print("\r" + bar);
    }

    @Override
    public void close() {
      System.err.print("\r" + " ".repeat(WIDTH) + "\r");
    }
  }
}
