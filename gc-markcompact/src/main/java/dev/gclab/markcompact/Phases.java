package dev.gclab.markcompact;

import dev.gclab.heap.event.Phase;

/** The timed phases of a full collection, under Shenandoah's names. */
public final class Phases {
  /** Phase 1. */
  public static final Phase MARK = new Phase("Mark", "Phase 1: Mark live objects");

  /** Phase 2. */
  public static final Phase CALCULATE_ADDRESSES =
      new Phase("Calculate Addresses", "Phase 2: Compute new object addresses");

  /** Phase 3. */
  public static final Phase ADJUST_POINTERS =
      new Phase("Adjust Pointers", "Phase 3: Adjust pointers");

  /** Phase 4. */
  public static final Phase COPY_OBJECTS = new Phase("Copy Objects", "Phase 4: Move objects");

  /** The first part of phase 2, unless immediate trash is off. */
  public static final Phase IMMEDIATE_TRASH = new Phase("Immediate Trash");

  /** A part of phase 2, and of phase 4. */
  public static final Phase REGULAR_OBJECTS = new Phase("Regular Objects");

  /** A part of phase 2, and of phase 4. */
  public static final Phase HUMONGOUS_OBJECTS = new Phase("Humongous Objects");

  /** The third part of phase 4. */
  public static final Phase RESET_BITMAP = new Phase("Reset Complete Bitmap");

  /** The last part of phase 4. */
  public static final Phase REBUILD_REGION_SETS = new Phase("Rebuild Region Sets");

  private Phases() {}
}
