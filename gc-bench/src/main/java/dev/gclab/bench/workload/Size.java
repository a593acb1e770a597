package dev.gclab.bench.workload;

import static com.google.common.base.Preconditions.checkArgument;

/** A scale, and the counts that follow from it. */
record Size(double scale) {
  private static final int DEPTH_AT_SCALE_1 = 20;
  private static final int MIN_DEPTH = 6;
  private static final int MAX_DEPTH = 23;
  private static final int MIN_COUNT = 4;

  Size {
    checkArgument(
        scale > 0 && scale <= Workload.MAX_SCALE,
        "a scale is above 0 and at most %s, not %s",
        (double) Workload.MAX_SCALE,
        scale);
  }

  static double scaleOfDepth(int depth) {
    checkArgument(
        depth >= MIN_DEPTH && depth <= MAX_DEPTH,
        "a depth is from %s to %s, not %s",
        MIN_DEPTH,
        MAX_DEPTH,
        depth);
    return Math.scalb(1.0, depth - DEPTH_AT_SCALE_1);
  }

  long heapBytes() {
    return (long) (scale * (1 << 30));
  }

  int count(int atScale1) {
    return Math.max(MIN_COUNT, (int) (scale * atScale1));
  }

  /** Returns the depth of a long-lived tree: one more for each doubling of the scale. */
  int depth() {
    return Math.max(MIN_DEPTH, DEPTH_AT_SCALE_1 + Math.getExponent(scale));
  }
}
