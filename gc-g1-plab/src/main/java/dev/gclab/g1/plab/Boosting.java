package dev.gclab.g1.plab;

/** When a worker's PLAB doubles within a pause. Without {@code ResizePLAB} it never does. */
public enum Boosting {
  /** Never, as before JDK 20. */
  OFF,
  /** Once the worker has refilled more often than the sizing expected, as since JDK 20. */
  TOLERATED,
  /** At every refill. Upstream rejected this, because it wastes too much of a tight heap. */
  ALWAYS
}
