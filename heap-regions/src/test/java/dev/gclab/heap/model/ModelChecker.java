package dev.gclab.heap.model;

import static com.google.common.base.Preconditions.checkArgument;

import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.collector.Collector;
import java.util.SplittableRandom;

/**
 * Runs seeded random programs on a collector, and on a model that says what it must leave.
 *
 * <pre>{@code
 * ModelChecker.check(new MyCollector());
 * }</pre>
 *
 * <p>A failure is an {@link AssertionError} that says what differs, and the seed. With one worker,
 * or a collector that uses only one, the same seed fails in the same way.
 */
public final class ModelChecker {
  private static final int PROGRAMS = 60;
  private static final int PAUSES = 40;
  private static final int[] WORKERS = {1, 2, 8};

  private ModelChecker() {}

  /** Judges a full collector, a young one or one of each, on many programs and small heaps. */
  public static Coverage check(Collector... collectors) {
    Coverage coverage = Coverage.NONE;
    for (long seed = 1; seed <= PROGRAMS; seed++) {
      coverage = coverage.plus(check(seed, collectors));
    }
    return coverage;
  }

  /** Repeats the one program of {@link #check(Collector...)} that has this seed. */
  public static Coverage check(long seed, Collector... collectors) {
    HeapBuilder heap = randomHeap(seed).workers(WORKERS[Math.floorMod(seed, WORKERS.length)]);
    for (Collector collector : collectors) {
      heap.collector(collector);
    }
    return run(seed, heap.stress(seed % 10 == 0), PAUSES);
  }

  /** Returns a verified heap with no collector yet, and 1 to 48 regions of 512 bytes to 8 KiB. */
  public static HeapBuilder randomHeap(long seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    long regionBytes = 512L << random.nextInt(5);
    int regions = random.nextInt(1, random.nextBoolean() ? 13 : 49);
    return Heap.builder(regions * regionBytes)
        .regionBytes(regionBytes)
        .youngBytes(random.nextInt(1, regions + 1) * regionBytes)
        .verify(true);
  }

  /** Runs the program of {@code seed} on a heap of your own, for at least {@code pauses} pauses. */
  public static Coverage run(long seed, HeapBuilder heap, int pauses) {
    checkArgument(!heap.info().collectors().isEmpty(), "the heap has no collector to judge");
    try (MirroredHeap mirror = new MirroredHeap(heap)) {
      try {
        new RandomProgram(mirror, seed).run(pauses);
        return mirror.coverage();
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(
            "seed %s, pause %s: %s%n  on %s"
                .formatted(
                    seed,
                    mirror.heap().pauseCount(),
                    e instanceof Mismatch ? e.getMessage() : e,
                    heap.info()),
            e);
      }
    }
  }
}
