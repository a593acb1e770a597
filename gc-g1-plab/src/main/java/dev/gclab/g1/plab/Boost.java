package dev.gclab.g1.plab;

/**
 * How one worker's PLAB size for one destination grew in a pause.
 *
 * @param startWords the size at the start of the pause
 * @param finalWords the size at its end
 * @param refills attempts to get a PLAB, the first fill and failures included
 * @param toleratedRefills refills between two doublings, or {@link #NEVER}
 */
public record Boost(long startWords, long finalWords, long refills, long toleratedRefills) {
  /** The tolerated refills when boosting is off. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Returns this destination's half of a {@code PLAB boost} line. */
  String logText(Destination destination) {
    // HotSpot's "never" is the largest unsigned number.
    String tolerated = Long.toUnsignedString(toleratedRefills == NEVER ? -1 : toleratedRefills);
    return "%s %s -> %s refills %s (tolerated %s)"
        .formatted(destination.label(), startWords, finalWords, refills, tolerated);
  }
}
