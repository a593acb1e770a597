package dev.gclab.bench.plab;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What replaying a log found. Null stands for what the log does not tell.
 *
 * @param jdks the releases that the log or the user named, in order of appearance
 * @param runs how many lives of a JVM the log covers
 * @param pauseCount the evacuation pauses that have PLAB lines
 * @param sizingLines the sum of the next three
 * @param sizingMatches lines that our sizing reproduced to the byte
 * @param sizingUnverified lines that a gap before them keeps from being judged
 * @param sizingMismatches lines that our sizing contradicts
 * @param firstMismatch the first of those
 * @param damagedLines PLAB lines skipped as cut off or garbled
 * @param pausesWithoutWorkers pauses whose number of workers is not known
 * @param undersizedPauses pauses whose PLABs were far too small
 * @param worstPauses the worst of those, in the log's order
 * @param pauses every pause in order if the series was asked for, or else none
 */
record Replay(
    List<Integer> jdks,
    int runs,
    long pauseCount,
    long sizingLines,
    long sizingMatches,
    long sizingUnverified,
    long sizingMismatches,
    @Nullable Mismatch firstMismatch,
    long damagedLines,
    long pausesWithoutWorkers,
    long undersizedPauses,
    List<Pause> worstPauses,
    @JsonIgnore List<Pause> pauses) {

  /** One sizing line. The destination is {@code young} or {@code old}. */
  record Size(long gc, String destination, long calculatedBytes, long actualBytes) {}

  /** A sizing line as we computed it and as the JVM logged it. */
  record Mismatch(Size computed, Size logged) {}

  /** One evacuation pause. GC ids start again with each run. */
  record Pause(
      int run,
      long gc,
      @Nullable Double millis,
      @Nullable Integer workers,
      @Nullable Copying young,
      @Nullable Copying old) {

    /** Returns the refills without boosting where PLABs were far too small, or 0 if nowhere. */
    long severity() {
      return severity(young) + severity(old);
    }

    private static long severity(@Nullable Copying copying) {
      Estimate estimate = copying == null ? null : copying.estimate();
      return estimate != null && estimate.undersized() ? estimate.refillsWithoutBoosting() : 0;
    }
  }

  /**
   * One destination in one pause.
   *
   * @param plabBytes each worker's starting size; where the log hides that, the mean size
   * @param usedBytes what was copied through PLABs
   * @param wasteBytes the tails of PLABs: the log's wasted plus unused
   * @param refills as logged
   * @param estimate absent if {@code plabBytes} is
   */
  record Copying(
      @Nullable Long plabBytes,
      long usedBytes,
      long wasteBytes,
      @Nullable Long refills,
      @Nullable Estimate estimate) {}

  /** Estimated refills of all workers, and whether they show PLABs that were far too small. */
  record Estimate(long refillsWithoutBoosting, long refillsWithBoosting, boolean undersized) {}
}
