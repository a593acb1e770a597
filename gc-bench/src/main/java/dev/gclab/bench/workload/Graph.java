package dev.gclab.bench.workload;

/** Where a program's objects live: on our heap, or on the JVM's. */
interface Graph {
  /** Returns a new variable that holds null. */
  Variable variable();

  /** Returns how much can be allocated between two young pauses, or more if that is unknown. */
  long youngBytes();

  /** Lets go of all variables. */
  void close();
}
