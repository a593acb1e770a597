package dev.gclab.bench.plab;

import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.g1.plab.PlabSizer;
import dev.gclab.g1.plab.Sizing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows one destination's average through one run, and judges each sizing line.
 *
 * <p>After a gap the average is known only from a logged size, which is truncated and clamped, and
 * the number of samples behind it is not known at all. So the checker follows the lowest and the
 * highest average for each number. Since every step of the sizing is monotonic, the truth stays
 * between them while they converge, and only a size outside them is wrong.
 */
final class SizeChecker {
  enum Verdict {
    MATCH,
    UNVERIFIED,
    MISMATCH
  }

  record Checked(Sizing computed, Verdict verdict) {}

  private final PlabFlags flags;
  private final Destination destination;

  /** Empty as long as the log is known to be whole. The likeliest comes first. */
  private List<History> histories = List.of();

  /** A gap in the ids may hide no pause, so this one carries on until the log contradicts it. */
  private @Nullable PlabSizer unbroken;

  private boolean gap;

  SizeChecker(PlabFlags flags, Destination destination) {
    this.flags = flags;
    this.destination = destination;
    this.unbroken = new PlabSizer(flags, destination);
  }

  /** Notes that the JVM may have taken samples that the log does not show. */
  void gap() {
    gap = true;
  }

  /** Starts over from a sizing line whose inputs are missing. */
  Checked adopt(long gc, Sizing logged) {
    unbroken = null;
    startFrom(gc, logged);
    return new Checked(logged, Verdict.UNVERIFIED);
  }

  Checked check(long gc, long used, long regionEndWaste, Sizing logged) {
    histories.forEach(history -> history.sample(used, regionEndWaste));
    Sizing computed =
        unbroken != null ? unbroken.sample(used, regionEndWaste) : histories.get(0).estimate;
    boolean starting = gap;
    boolean possible = starting ? startFrom(gc, logged) : narrowTo(logged);
    if (computed.equals(logged)) {
      return new Checked(computed, Verdict.MATCH);
    }
    if (possible && (starting || unbroken != null)) {
      unbroken = null;
      computed = new Sizing(computed.calculatedWords(), logged.actualWords());
    }
    // The calculated size depends on this pause alone, so no gap excuses it.
    boolean excused = possible && computed.calculatedWords() == logged.calculatedWords();
    return new Checked(computed, excused ? Verdict.UNVERIFIED : Verdict.MISMATCH);
  }

  /** Returns whether some average gives the logged size. */
  private boolean startFrom(long gc, Sizing logged) {
    // Once the warm-up is over, further samples do not change the weight.
    long warmUp = 100 / Math.max(1, flags.plabWeight());
    histories = new ArrayList<>();
    for (long samples = Math.min(gc + 1, warmUp); samples > 0; samples--) {
      histories.add(new History(samples, logged));
    }
    gap = false;
    return logged.actualWords() >= flags.minPlabWords();
  }

  /** Drops the histories that rule the logged size out, unless all do. Returns whether any fit. */
  private boolean narrowTo(Sizing logged) {
    for (History history : histories) {
      if (history.allows(logged)) {
        histories.removeIf(other -> !other.allows(logged));
        return true;
      }
    }
    return false;
  }

  /** The averages that a logged size may stand for, given the number of samples behind it. */
  private final class History {
    private final PlabSizer lowest;
    private final PlabSizer asLogged;
    private final PlabSizer highest;

    private long minWords;
    private long maxWords;
    private Sizing estimate;

    History(long samples, Sizing logged) {
      long words = logged.actualWords();
      lowest = resumed(samples, words > flags.minPlabWords() ? (float) words : 0);
      asLogged = resumed(samples, (float) words);
      highest = resumed(samples, Math.max((float) words, Math.nextDown((float) (words + 1))));
      estimate = logged;
    }

    private PlabSizer resumed(long samples, float average) {
      PlabSizer sizer = new PlabSizer(flags, destination);
      sizer.resume(samples, average);
      return sizer;
    }

    void sample(long used, long regionEndWaste) {
      minWords = lowest.sample(used, regionEndWaste).actualWords();
      estimate = asLogged.sample(used, regionEndWaste);
      maxWords = highest.sample(used, regionEndWaste).actualWords();
    }

    boolean allows(Sizing logged) {
      return minWords <= logged.actualWords() && logged.actualWords() <= maxWords;
    }
  }
}
