package dev.gclab.heap.collector;

import java.util.function.LongUnaryOperator;

/** The references from outside the heap: the embedder's handles and root stacks. */
public interface Roots {
  /** What a visitor returns in place of an address to clear a weak root. */
  long DEAD = -1;

  /** Starts a pass over the roots that keep objects alive. */
  Pass strong();

  /** Starts a pass over the roots that do not. */
  Pass weak();

  /** One visit to each root, shared among the workers that call {@link #update}. */
  @FunctionalInterface
  interface Pass {
    /**
     * Claims roots until none is left. {@code visitor} is given the address that a root refers to,
     * and returns the address that it shall refer to, or {@link #DEAD}. Roots that hold null or a
     * small integer are passed over.
     */
    void update(LongUnaryOperator visitor);
  }
}
