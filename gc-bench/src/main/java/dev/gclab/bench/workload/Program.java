package dev.gclab.bench.workload;

import java.util.List;

/** A started workload. It holds its own roots, so the heap may pause between any two calls. */
public interface Program extends AutoCloseable {
  /** Mutates the graph and leaves something to collect. It never asks for a pause itself. */
  void cycle();

  /**
   * Walks the whole graph, allocating nothing in it, and returns a checksum. That depends only on
   * the workload, scale, seed and number of cycles, and for {@code spiky-promotion} the young size.
   *
   * @throws DamagedGraphException if the graph is not what the program built
   */
  long check();

  /** Returns what the program has to say about its graph and its last cycle. */
  List<String> lines();

  /** Lets go of the graph. */
  @Override
  void close();
}
