package dev.gclab.g1.evacuation;

import static com.google.common.base.Preconditions.checkArgument;

import dev.gclab.heap.memory.Header;

/**
 * HotSpot's flags for how long objects stay young. A bad value is refused by name.
 *
 * @param maxTenuringThreshold the young pauses that an object survives, at most, before the next
 *     promotes it: 0 to 16, where 16 means that age alone never does
 * @param survivorRatio the young size over the room for survivors: 1 or more
 * @param targetSurvivorRatio the percentage of that room above which the threshold drops: 0 to 100
 */
public record TenuringFlags(int maxTenuringThreshold, int survivorRatio, int targetSurvivorRatio) {
  /** HotSpot's defaults: 15, 8 and 50. */
  public static final TenuringFlags DEFAULTS = new TenuringFlags(15, 8, 50);

  /** Checks the ranges. */
  public TenuringFlags {
    checkArgument(
        maxTenuringThreshold >= 0 && maxTenuringThreshold <= Header.MAX_AGE + 1,
        "MaxTenuringThreshold must be from 0 to 16, not %s",
        maxTenuringThreshold);
    checkArgument(survivorRatio >= 1, "SurvivorRatio must be at least 1, not %s", survivorRatio);
    checkArgument(
        targetSurvivorRatio >= 0 && targetSurvivorRatio <= 100,
        "TargetSurvivorRatio must be from 0 to 100, not %s",
        targetSurvivorRatio);
  }

  /** Returns these flags with another {@code MaxTenuringThreshold}. */
  public TenuringFlags withMaxTenuringThreshold(int threshold) {
    return new TenuringFlags(threshold, survivorRatio, targetSurvivorRatio);
  }
}
