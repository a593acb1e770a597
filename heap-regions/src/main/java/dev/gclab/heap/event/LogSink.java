package dev.gclab.heap.event;

/** Takes lines for a log in HotSpot's unified format. */
@FunctionalInterface
public interface LogSink {
  /** The detail of a line, from most to least. */
  enum Level {
    /** Lines for each worker. */
    TRACE,
    /** The figures behind a decision. */
    DEBUG,
    /** Pauses and their phases. */
    INFO
  }

  /** Takes one line. {@code tags} are spelled as in {@code -Xlog}, such as {@code gc+plab}. */
  void log(Level level, String tags, String message);
}
