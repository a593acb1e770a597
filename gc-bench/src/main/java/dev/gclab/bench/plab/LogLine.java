package dev.gclab.bench.plab;

import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.Sizing;
import org.jspecify.annotations.Nullable;

/** A line of the log that bears on PLABs. Sizes are in words. */
sealed interface LogLine {
  /** {@code Using G1}. */
  record JvmStart() implements LogLine {}

  record Version(int jdk) implements LogLine {}

  record RegionSize(long words) implements LogLine {}

  /** A full or concurrent collection, which takes a GC id and leaves the PLAB sizes alone. */
  record NoEvacuation(long gc) implements LogLine {}

  /** A PLAB line that starts well and is then cut off or garbled. */
  record Damaged() implements LogLine {}

  /** One of the lines that each evacuation pause prints once. */
  sealed interface OfPause extends LogLine {
    int STEPS = 8;

    long gc();

    /** Returns this line's place among those of its pause, from 0. */
    int step();
  }

  record Workers(long gc, int active, int max) implements OfPause {
    @Override
    public int step() {
      return 0;
    }
  }

  record PlabAllocation(
      long gc, Destination destination, long allocated, long wasted, long unused, long used)
      implements OfPause {
    @Override
    public int step() {
      return firstStep(destination);
    }
  }

  /** Older releases do not log the refills. */
  record OtherAllocation(
      long gc, Destination destination, long regionEndWaste, @Nullable Long refills)
      implements OfPause {
    @Override
    public int step() {
      return firstStep(destination) + 1;
    }
  }

  record Sized(long gc, Destination destination, Sizing sizing) implements OfPause {
    @Override
    public int step() {
      return firstStep(destination) + 2;
    }
  }

  record PauseEnd(long gc, double millis) implements OfPause {
    @Override
    public int step() {
      return STEPS - 1;
    }
  }

  private static int firstStep(Destination destination) {
    return destination == Destination.YOUNG ? 1 : 4;
  }
}
