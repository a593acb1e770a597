package dev.gclab.heap.event;

/** How much of the heap a pause collects. */
public enum PauseKind {
  /** Eden and the survivor regions. */
  YOUNG,
  /** All of it. */
  FULL
}
