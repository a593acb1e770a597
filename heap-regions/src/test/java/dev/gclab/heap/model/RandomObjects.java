package dev.gclab.heap.model;

import dev.gclab.heap.Shape.Kind;
import dev.gclab.heap.Values;
import dev.gclab.heap.event.HeapInfo;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Makes up objects and values, with a liking for the sizes at which something changes. */
final class RandomObjects {
  private static final Long[] EDGE_INTEGERS = {0L, 1L, -1L, Values.MIN_SMI, Values.MAX_SMI};

  private final MirroredHeap mirror;
  private final SplittableRandom random;
  private final int regionWords;
  private final int heapWords;

  /** One object in this many is large. Some programs have next to none, and so many objects. */
  private final int largeOneIn;

  RandomObjects(MirroredHeap mirror, SplittableRandom random) {
    HeapInfo info = mirror.heap().info();
    this.mirror = mirror;
    this.random = random;
    this.regionWords = (int) (info.regionBytes() / Long.BYTES);
    this.heapWords = (int) (info.capacityBytes() / Long.BYTES);
    this.largeOneIn = 8 << random.nextInt(7);
  }

  /** Returns an object that the program can get at, often a recent one, or null. */
  ModelObject existing() {
    List<ModelObject> usable = mirror.judge.usable;
    int among = random.nextInt(4) == 0 ? Math.min(8, usable.size()) : usable.size();
    return among == 0 ? null : usable.get(usable.size() - 1 - random.nextInt(among));
  }

  Object value() {
    return switch (random.nextInt(8)) {
      case 0 -> null;
      case 1 -> EDGE_INTEGERS[random.nextInt(EDGE_INTEGERS.length)];
      case 2 -> random.nextLong(Values.MIN_SMI, Values.MAX_SMI);
      default -> existing();
    };
  }

  byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  ModelObject allocate() {
    int fields = random.nextInt(largeOneIn) == 0 ? largeFields() : smallFields();
    int byteCount = Math.max(0, fields * Long.BYTES - random.nextInt(Long.BYTES));
    return switch (random.nextInt(10)) {
      case 0, 1 -> referenceArray(fields);
      case 2 -> mirror.array(Kind.WORD_ARRAY, fields);
      case 3 -> mirror.array(Kind.BYTE_ARRAY, byteCount);
      case 4 -> mirror.bytes(bytes(byteCount));
      default -> record(fields);
    };
  }

  private int smallFields() {
    // From 31 fields on, an object has a second header word.
    return random.nextInt(24) == 0 ? random.nextInt(28, 36) : random.nextInt(7);
  }

  private int largeFields() {
    int nearby = random.nextInt(-4, 2);
    return switch (random.nextInt(8)) {
      case 0 -> 64 + nearby;
      case 1 -> regionWords / 2 + nearby;
      case 2 -> regionWords * random.nextInt(1, 4) + nearby;
      case 3 -> random.nextInt(Math.min(3 * regionWords, heapWords));
      default -> random.nextInt(regionWords / 2);
    };
  }

  private ModelObject record(int fields) {
    int slots = random.nextBoolean() ? fields : random.nextInt(fields + 1);
    Object[] initial = new Object[random.nextInt(Math.min(slots, 3) + 1)];
    Arrays.setAll(initial, i -> value());
    return mirror.record(slots, fields - slots, initial);
  }

  private ModelObject referenceArray(int length) {
    ModelObject array = mirror.array(Kind.REFERENCE_ARRAY, length);
    for (int i = length - 1; i >= 0; i -= 1 + random.nextInt(8)) {
      mirror.setSlot(array, i, value());
    }
    return array;
  }
}
