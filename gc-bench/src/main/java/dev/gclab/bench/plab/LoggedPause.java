package dev.gclab.bench.plab;

import dev.gclab.bench.plab.LogLine.OfPause;
import dev.gclab.bench.plab.LogLine.OtherAllocation;
import dev.gclab.bench.plab.LogLine.PauseEnd;
import dev.gclab.bench.plab.LogLine.PlabAllocation;
import dev.gclab.bench.plab.LogLine.Sized;
import dev.gclab.bench.plab.LogLine.Workers;
import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.Sizing;
import org.jspecify.annotations.Nullable;

/** The lines of one evacuation pause. Any of them may be missing. */
final class LoggedPause {
  /** The three lines about one destination. */
  static final class Part {
    @Nullable PlabAllocation plabs;
    @Nullable OtherAllocation other;
    @Nullable Sizing sizing;

    boolean isEmpty() {
      return plabs == null && other == null && sizing == null;
    }
  }

  final long gc;

  /** Whether the log may have lost a pause just before this one. */
  final boolean afterGap;

  @Nullable Workers workers;
  @Nullable Double millis;

  private final Part young = new Part();
  private final Part old = new Part();
  private int stepsSeen;
  private int lastStep = -1;

  LoggedPause(long gc, boolean afterGap) {
    this.gc = gc;
    this.afterGap = afterGap;
  }

  Part part(Destination destination) {
    return destination == Destination.YOUNG ? young : old;
  }

  boolean hasPlabLines() {
    return !young.isEmpty() || !old.isEmpty();
  }

  /** Returns whether both sizing lines are absent where they would stand: no ResizePLAB. */
  boolean showsFixedSizes() {
    return young.other != null && old.other != null && young.sizing == null && old.sizing == null;
  }

  /** A line twice in a row comes from two -Xlog outputs; a later repeat, from another JVM. */
  boolean accepts(OfPause line) {
    return line.gc() == gc && (line.step() == lastStep || (stepsSeen & (1 << line.step())) == 0);
  }

  void add(OfPause line) {
    lastStep = line.step();
    stepsSeen |= 1 << lastStep;
    if (line instanceof Workers using) {
      workers = using;
    } else if (line instanceof PlabAllocation plabs) {
      part(plabs.destination()).plabs = plabs;
    } else if (line instanceof OtherAllocation other) {
      part(other.destination()).other = other;
    } else if (line instanceof Sized sized) {
      part(sized.destination()).sizing = sized.sizing();
    } else if (line instanceof PauseEnd end) {
      millis = end.millis();
    }
  }
}
