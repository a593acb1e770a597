package dev.gclab.it.faults;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.event.PauseKind;
import java.util.function.UnaryOperator;

/** A real collector that is given the wrong heap parts: how a test makes it miss a root or fail. */
record Miswired(Collector real, UnaryOperator<Roots.Pass> strong, UnaryOperator<Roots.Pass> weak)
    implements Collector {
  @Override
  public PauseKind kind() {
    return real.kind();
  }

  @Override
  public boolean recordsBlockOffsets() {
    return real.recordsBlockOffsets();
  }

  @Override
  public Driver attachTo(HeapSpace space) {
    Roots roots =
        new Roots() {
          @Override
          public Pass strong() {
            return strong.apply(space.roots().strong());
          }

          @Override
          public Pass weak() {
            return weak.apply(space.roots().weak());
          }
        };
    return real.attachTo(
        new HeapSpace(
            space.memory(),
            space.regions(),
            space.cards(),
            space.blockOffsets(),
            roots,
            space.workers(),
            space.youngRegions()));
  }
}
