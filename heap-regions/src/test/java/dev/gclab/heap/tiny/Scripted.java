package dev.gclab.heap.tiny;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.event.PauseKind;
import java.util.function.BiConsumer;

/** A collector that does what a test tells it to. */
public record Scripted(PauseKind kind, BiConsumer<HeapSpace, PauseContext> script)
    implements Collector {
  @Override
  public Driver attachTo(HeapSpace space) {
    return pause -> script.accept(space, pause);
  }
}
