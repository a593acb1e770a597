package dev.gclab.heap.event;

import java.util.Optional;

/** Something that a collector tells listeners. Each collector declares its own kinds. */
public interface Report {
  /** Writes this report's log lines, if it has any. */
  default void logTo(LogSink log) {}

  /** Returns what even the briefest log says of the pause, such as an evacuation failure. */
  default Optional<String> remark() {
    return Optional.empty();
  }
}
