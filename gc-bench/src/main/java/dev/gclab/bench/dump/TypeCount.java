package dev.gclab.bench.dump;

import static java.util.Comparator.comparingLong;

import dev.gclab.heap.Heap;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.region.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A line of a heap's histogram.
 *
 * @param type the name of the shape; classes of one name from several loaders count together
 * @param objects how many there are
 * @param bytes their size in our layout
 */
public record TypeCount(String type, long objects, long bytes) {
  /** Counts the objects in {@code heap}, dead ones too, and returns the bulkiest type first. */
  public static List<TypeCount> histogram(Heap heap) {
    HeapSpace space = heap.space();
    long[] objects = new long[heap.shapes().count()];
    long[] words = new long[objects.length];
    for (Region region : space.regions()) {
      space.forEachObject(
          region,
          object -> {
            int shape = Header.shape(space.memory().load(object));
            objects[shape]++;
            words[shape] += space.sizeOf(object);
          });
    }
    Map<String, TypeCount> byName = new HashMap<>();
    for (int shape = 0; shape < objects.length; shape++) {
      if (shape != Header.FILLER_SHAPE && objects[shape] > 0) {
        String name = heap.shapes().get(shape).name();
        byName.merge(
            name, new TypeCount(name, objects[shape], words[shape] * Long.BYTES), TypeCount::plus);
      }
    }
    return byName.values().stream()
        .sorted(comparingLong(TypeCount::bytes).reversed().thenComparing(TypeCount::type))
        .toList();
  }

  private TypeCount plus(TypeCount other) {
    return new TypeCount(type, objects + other.objects, bytes + other.bytes);
  }
}
