package dev.gclab.it;

import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.model.Coverage;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Runs one random setup after another, on every processor, and sums up what they did. */
final class Soak {
  private final AtomicLong nextSeed;
  private final long wanted;
  private final Map<RarePath, Long> paths = new EnumMap<>(RarePath.class);
  private final Map<PauseKind, Long> byKind = new TreeMap<>();
  private final Map<Integer, Long> byWorkers = new TreeMap<>();
  private final Map<Long, Long> byHeapKib = new TreeMap<>();
  private long collections;
  private long programs;
  private long objectsCompared;
  private boolean failed;

  Soak(long firstSeed, long collections) {
    this.nextSeed = new AtomicLong(firstSeed);
    this.wanted = collections;
  }

  void run() {
    // The first runs alone, so that a failure can be repeated with nothing beside it.
    runNext();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread -> {
              while (wantsMore()) {
                runNext();
              }
            });
  }

  synchronized long collections() {
    return collections;
  }

  synchronized long count(RarePath path) {
    return paths.get(path);
  }

  synchronized String summary() {
    StringBuilder text = new StringBuilder();
    line(text, "verified collections", collections);
    byKind.forEach((kind, count) -> line(text, "  " + words(kind), count));
    byWorkers.forEach((workers, count) -> line(text, "  workers: " + workers, count));
    byHeapKib.forEach((kib, count) -> line(text, "  heaps up to " + kib + " KiB", count));
    line(text, "programs", programs);
    line(text, "objects compared", objectsCompared);
    paths.forEach((path, count) -> line(text, words(path), count));
    return text.toString();
  }

  private void runNext() {
    RandomSetup setup = RandomSetup.of(nextSeed.getAndIncrement());
    try {
      add(setup.heap().info(), setup.run());
    } catch (AssertionError e) {
      stop();
      throw e;
    }
  }

  private synchronized boolean wantsMore() {
    return !failed && collections < wanted;
  }

  private synchronized void stop() {
    failed = true;
  }

  private synchronized void add(HeapInfo heap, Coverage seen) {
    long pauses = seen.pauses().size();
    programs++;
    collections += pauses;
    objectsCompared += seen.objectsCompared();
    seen.pauses().forEach(pause -> byKind.merge(pause.kind(), 1L, Long::sum));
    byWorkers.merge(heap.workers(), pauses, Long::sum);
    byHeapKib.merge(sizeClassKib(heap.capacityBytes()), pauses, Long::sum);
    for (RarePath path : RarePath.values()) {
      paths.merge(path, path.countIn(seen), Long::sum);
    }
  }

  private static long sizeClassKib(long bytes) {
    long kib = 8;
    while (kib << 10 < bytes) {
      kib *= 4;
    }
    return kib;
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static void line(StringBuilder text, String label, long count) {
    text.append(String.format(Locale.ROOT, "%-28s %,15d%n", label, count));
  }
}
