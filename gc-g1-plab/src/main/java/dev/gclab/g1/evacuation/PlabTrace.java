package dev.gclab.g1.evacuation;

import dev.gclab.g1.plab.Destination;
import dev.gclab.heap.event.Report;
import java.util.List;

/**
 * Each time in a pause that a worker went to the shared regions, for drawing PLABs.
 *
 * @param events the events; those of one worker are in the order that they happened
 */
public record PlabTrace(List<Event> events) implements Report {
  /** Copies the list. */
  public PlabTrace {
    events = List.copyOf(events);
  }

  /** What a worker did. */
  public enum Action {
    /** Asked for a new PLAB. */
    REFILL,
    /** Asked for room for one object, outside its PLAB. */
    DIRECT,
    /** Gave up words: the tail of a PLAB, or a direct copy that lost its race. */
    FILL
  }

  /**
   * One event.
   *
   * @param worker who acted
   * @param destination where
   * @param action what it did
   * @param address the first word concerned, or -1 if there was no room
   * @param words the words obtained or given up
   * @param desiredWords the words asked for, which is more where a region ends
   */
  public record Event(
      int worker,
      Destination destination,
      Action action,
      long address,
      long words,
      long desiredWords) {}
}
