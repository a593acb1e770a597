package dev.gclab.g1.evacuation;

import com.google.common.math.IntMath;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import java.math.RoundingMode;
import java.util.List;

/** Chooses the age of promotion: as late as the survivor regions can afford. */
final class Tenuring {
  private final int maxThreshold;
  private final int survivorRegions;
  private final long desiredSurvivorWords;

  private int threshold;

  Tenuring(TenuringFlags flags, HeapSpace space) {
    maxThreshold = flags.maxTenuringThreshold();
    survivorRegions =
        IntMath.divide(space.youngRegions(), flags.survivorRatio(), RoundingMode.CEILING);
    desiredSurvivorWords =
        survivorRegions * space.regions().regionWords() * flags.targetSurvivorRatio() / 100;
    threshold = maxThreshold;
  }

  /** Objects younger than this are copied to a survivor region, and the others promoted. */
  int threshold() {
    return threshold;
  }

  int survivorRegions() {
    return survivorRegions;
  }

  /** Sets the threshold to the first age at which the survivors add up to more than is desired. */
  void adapt(List<AgeTable> tables) {
    long total = 0;
    int age = 1;
    for (; age <= Header.MAX_AGE; age++) {
      for (AgeTable table : tables) {
        total += table.wordsOfAge(age);
      }
      if (total > desiredSurvivorWords) {
        break;
      }
    }
    threshold = Math.min(age, maxThreshold);
  }
}
