package dev.gclab.bench.run;

import dev.gclab.heap.Heap;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.region.RegionState;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A heap for rehearsals. The JIT leaves out every branch that it has not seen taken, and starts
 * over when it meets one, so this has some of all that a full pause can meet.
 */
final class Medley {
  /** The JIT forgets a method that rests for a moment, so most of the time must go to pauses. */
  private static final int PAUSES = 16;

  private static final int HEAP_BYTES_PER_COMB_RECORD = 4096;
  private static final int[] LIVE_PERCENTS = {0, 1, 5, 50, 100};

  private final Heap heap;
  private final SplittableRandom random;
  private final List<Shape> records;
  private final Shape wide;
  private final Shape array;
  private final Shape bytes;
  private final LongList objects = new LongArrayList();

  private Medley(Heap heap, SplittableRandom random) {
    this.heap = heap;
    this.random = random;
    this.array = heap.shapes().referenceArray("array");
    this.bytes = heap.shapes().byteArray("bytes");
    this.wide = heap.shapes().record("wide", 7, 2);
    this.records =
        List.of(
            heap.shapes().record("empty", 0, 0),
            heap.shapes().record("box", 0, 1),
            heap.shapes().record("string", 1, 1),
            heap.shapes().record("pair", 2, 0),
            heap.shapes().record("node", 3, 1),
            wide,
            heap.shapes().weakRecord("weak", 4, 0));
  }

  /** Fills a quarter of an empty heap, and collects it several times as its roots go. */
  static void collectOn(Heap heap, SplittableRandom random) {
    try (RootStack roots = heap.newRootStack()) {
      try (NoPauseScope still = heap.forbidPauses()) {
        new Medley(heap, random).fill(roots);
      }
      for (int pause = 0; pause < PAUSES; pause++) {
        heap.collect();
        roots.truncate(roots.size() * 3 / 4);
      }
    }
  }

  private void fill(RootStack roots) {
    long regionBytes = heap.info().regionBytes();
    long lowest =
        heap.allocate(
            wide); // Stretches of live objects, of garbage, and of both, each with a humongous
    // array.
    while (emptyRegions() * regionBytes > heap.info().capacityBytes() / 4 * 3) {
      int livePercent = LIVE_PERCENTS[random.nextInt(LIVE_PERCENTS.length)];
      long end = heap.usedBytes() + random.nextLong(heap.info().capacityBytes() / 16);
      while (heap.usedBytes() < end) {
        add(anyObject(), livePercent, roots);
      }
      add(random.nextBoolean() ? array(regionBytes / 6) : bytes(regionBytes), livePercent, roots);
    }
    roots.push(comb(lowest));
  }

  /**
   * A chain whose every record leaves references behind, near and far, until work lists overflow.
   */
  private long comb(long far) {
    long previous = far;
    for (long left = heap.info().capacityBytes() / HEAP_BYTES_PER_COMB_RECORD; left > 0; left--) {
      previous = heap.allocate(wide, far, far, far, previous, previous, previous, previous);
    }
    return previous;
  }

  private long emptyRegions() {
    return heap.space().regions().count(RegionState.EMPTY);
  }

  private long anyObject() {
    int die = random.nextInt(1000);
    if (die < 700) {
      Shape shape = records.get(die % records.size());
      return withSlotsSet(heap.allocate(shape), shape.slots());
    }
    int length = random.nextInt(die % 100 == 0 ? 1000 : 40);
    return die < 750 ? array(length) : bytes(length);
  }

  private long array(long length) {
    return withSlotsSet(heap.allocateArray(array, length), length);
  }

  private long bytes(long length) {
    return heap.allocateArray(bytes, length);
  }

  private long withSlotsSet(long object, long slots) {
    for (long slot = 0; slot < slots && !objects.isEmpty(); slot++) {
      int die = random.nextInt(64);
      int back = random.nextInt(die < 32 ? Math.min(8, objects.size()) : objects.size());
      long other = objects.getLong(objects.size() - 1 - back);
      heap.setSlot(object, slot, die == 0 ? Values.smi(slot) : die % 4 == 1 ? Values.NULL : other);
    }
    return object;
  }

  /** Others may refer to an object that is meant to live, and a few such are roots. */
  private void add(long object, int livePercent, RootStack roots) {
    if (random.nextInt(100) < livePercent) {
      long before = objects.isEmpty() ? object : objects.getLong(objects.size() - 1);
      if (heap.hasShape(before, wide)) {
        heap.setSlot(before, wide.slots() - 1, object); // A reference that leads up the heap.
      }
      objects.add(object);
      if (random.nextInt(16) == 0 || heap.sizeInBytes(object) > heap.info().regionBytes() / 2) {
        roots.push(object);
      }
    }
  }
}
