package dev.gclab.g1.plab;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Everything that HotSpot logs about the PLABs of one pause. The lines are its messages, without
 * the decorators and the GC id.
 *
 * @param young the copies to survivor regions
 * @param old the copies to old regions
 */
public record PlabReport(DestinationReport young, DestinationReport old) {

  /** Returns the part about one destination. */
  public DestinationReport of(Destination destination) {
    return destination == Destination.YOUNG ? young : old;
  }

  /** Returns the lines of {@code gc+plab=trace}, one per worker. HotSpot prints these first. */
  public List<String> traceLines() {
    return IntStream.range(0, young.boosts().size()).mapToObj(this::boostLine).toList();
  }

  /** Returns the lines of {@code gc+plab=debug}. */
  public List<String> debugLines() {
    return Stream.concat(young.debugLines().stream(), old.debugLines().stream()).toList();
  }

  private String boostLine(int worker) {
    return "PLAB boost: %s %s"
        .formatted(
            young.boosts().get(worker).logText(Destination.YOUNG),
            old.boosts().get(worker).logText(Destination.OLD));
  }
}
