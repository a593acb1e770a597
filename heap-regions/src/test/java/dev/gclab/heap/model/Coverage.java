package dev.gclab.heap.model;

import com.google.common.collect.ImmutableList;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.Report;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * What happened in programs that passed, so that a test can tell that it tried what it meant to.
 *
 * @param pauses every pause, with its collector's reports
 * @param objectsCompared the objects compared with the model, summed over the pauses
 * @param straddlersMoved how often an object that lay across two mark-bit cells moved
 * @param humongousObjects the humongous objects allocated
 * @param handlesCleared the weak handles that pauses cleared
 * @param exhaustions the allocations that found no room
 */
public record Coverage(
    List<Pause> pauses,
    long objectsCompared,
    long straddlersMoved,
    long humongousObjects,
    long handlesCleared,
    long exhaustions) {
  /** The coverage of no program. */
  public static final Coverage NONE = new Coverage(List.of(), 0, 0, 0, 0, 0);

  /** Returns the coverage of these programs and the others. */
  public Coverage plus(Coverage other) {
    return new Coverage(
        ImmutableList.<Pause>builder().addAll(pauses).addAll(other.pauses).build(),
        objectsCompared + other.objectsCompared,
        straddlersMoved + other.straddlersMoved,
        humongousObjects + other.humongousObjects,
        handlesCleared + other.handlesCleared,
        exhaustions + other.exhaustions);
  }

  /** Counts the pauses that pass {@code test}. */
  public long count(Predicate<Pause> test) {
    return pauses.stream().filter(test).count();
  }

  /** Sums a figure over the reports of one type. */
  public <R extends Report> long sum(Class<R> type, ToLongFunction<R> figure) {
    return pauses.stream().flatMap(pause -> pause.report(type).stream()).mapToLong(figure).sum();
  }

  @Override
  public String toString() {
    return "%s pauses, %s objects compared, %s weak handles cleared, %s exhaustions"
        .formatted(pauses.size(), objectsCompared, handlesCleared, exhaustions);
  }
}
