package dev.gclab.heap.event;

/**
 * A timed step of a pause.
 *
 * @param name its name in statistics, such as {@code Mark}
 * @param title its name in the log, such as {@code Phase 1: Mark live objects}
 */
public record Phase(String name, String title) {
  /** Creates a phase that has one name everywhere. */
  public Phase(String name) {
    this(name, name);
  }
}
