package dev.gclab.heap.work;

/**
 * A tracing task in one {@code long}: an object, an object with the slot that it was found in, or a
 * range of a big array's slots.
 */
public final class Task {
  private Task() {}

  /** Returns the task for {@code object}, reached through {@code slot}. */
  public static long of(long object, long slot) {
    return slot << Integer.SIZE | object;
  }

  /** Returns the task for the slots {@code [from, to)}. */
  public static long range(long from, long to) {
    return Long.MIN_VALUE | of(from, to);
  }

  /** Returns whether the task is a range of slots. */
  public static boolean isRange(long task) {
    return task < 0;
  }

  /** Returns the object, or the start of the range. A bare address is a task too. */
  public static long address(long task) {
    return task & Integer.MAX_VALUE;
  }

  /** Returns the slot that refers to the object. */
  public static long slot(long task) {
    return task >>> Integer.SIZE & Integer.MAX_VALUE;
  }

  /** Returns the first slot of a range. */
  public static long rangeStart(long range) {
    return address(range);
  }

  /** Returns the address past the last slot of a range. */
  public static long rangeEnd(long range) {
    return slot(range);
  }
}
