package dev.gclab.bench.versus;

import dev.gclab.bench.workload.Program;
import dev.gclab.heap.LiveSet;
import java.util.function.Supplier;

/** A heap in a child JVM: ours, or the JVM's own. It holds one graph at a time. */
interface Side {
  /** The arrays that fill eden ahead of a young pause. No region size makes them humongous. */
  int FILLER_BYTES = 16 * 1024;

  /** Builds a graph. */
  Program start(Subject subject, double scale);

  /** Runs {@code work}, during which nothing should collect. */
  <T> T withoutPauses(Supplier<T> work);

  void collectFull();

  /** Fills eden with garbage, as a running program would, and collects it. */
  void collectYoung();

  /** Forgets the pauses so far. */
  void resetPauses();

  /** Prints how long the pauses since then took, unless the JVM's log does. */
  void reportPauses();

  /** Counts what is reachable, after the timed work. */
  LiveSet census();
}
