package dev.gclab.lab;

import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.event.GcLog;

/** Plugs your collector into a heap of 64 KiB, and allocates nearly four times that. */
public final class Demo {
  private Demo() {}

  /** Builds ten lists, each of which is garbage once the next begins. */
  public static void main(String[] args) {
    try (Heap heap = Heap.builder(64 << 10).collector(new MarkSweep()).verify(true).build()) {
      heap.addListener(new GcLog(System.out, "gc,gc+phases"));
      Shape pair = heap.shapes().record("Pair", 2, 0);
      Handle list = heap.globalHandle(Values.NULL);
      for (int i = 0; i < 10_000; i++) {
        list.set(heap.allocate(pair, Values.smi(i), i % 1000 == 0 ? Values.NULL : list.get()));
      }
      System.out.println(heap.verify().objects() + " pairs are alive");
    }
  }
}
