package dev.gclab.bench.plab;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.gclab.bench.cli.Text;
import dev.gclab.bench.plab.Replay.Mismatch;
import dev.gclab.bench.plab.Replay.Pause;
import dev.gclab.bench.plab.Replay.Size;
import dev.gclab.bench.plab.SizeChecker.Checked;
import dev.gclab.bench.plab.SizeChecker.Verdict;
import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.Sizing;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sums a replay up as it goes. */
final class Tally {
  private final int top;
  private final boolean keepSeries;
  private final Consumer<Size> sizes;

  private final Set<Integer> jdks = new LinkedHashSet<>();
  private final Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
  private final PriorityQueue<Pause> worst = new PriorityQueue<>(comparingLong(Pause::severity));
  private final List<Pause> series = new ArrayList<>();
  private @Nullable Mismatch firstMismatch;
  private int runs;
  private long pauses;
  private long pausesWithoutWorkers;
  private long undersizedPauses;

  Tally(int top, boolean keepSeries, Consumer<Size> sizes) {
    this.top = top;
    this.keepSeries = keepSeries;
    this.sizes = sizes;
  }

  void addRun(@Nullable Integer jdk) {
    runs++;
    if (jdk != null) {
      jdks.add(jdk);
    }
  }

  void addSizing(long gc, Destination destination, Checked checked, Sizing logged) {
    Size computed = size(gc, destination, checked.computed());
    sizes.accept(computed);
    verdicts.add(checked.verdict());
    if (firstMismatch == null && checked.verdict() == Verdict.MISMATCH) {
      firstMismatch = new Mismatch(computed, size(gc, destination, logged));
    }
  }

  private static Size size(long gc, Destination destination, Sizing sizing) {
    return new Size(
        gc,
        Text.spell(destination),
        sizing.calculatedWords() * Long.BYTES,
        sizing.actualWords() * Long.BYTES);
  }

  void addPause(Pause pause) {
    pauses++;
    if (pause.workers() == null) {
      pausesWithoutWorkers++;
    }
    if (keepSeries) {
      series.add(pause);
    }
    if (pause.severity() > 0) {
      undersizedPauses++;
      worst.add(pause);
      if (worst.size() > top) {
        worst.remove();
      }
    }
  }

  Replay toReplay(long damagedLines) {
    return new Replay(
        List.copyOf(jdks),
        runs,
        pauses,
        verdicts.size(),
        verdicts.count(Verdict.MATCH),
        verdicts.count(Verdict.UNVERIFIED),
        verdicts.count(Verdict.MISMATCH),
        firstMismatch,
        damagedLines,
        pausesWithoutWorkers,
        undersizedPauses,
        worst.stream().sorted(comparingInt(Pause::run).thenComparingLong(Pause::gc)).toList(),
        List.copyOf(series));
  }
}
