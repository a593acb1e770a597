package dev.gclab.bench.experiment;

import static com.google.common.base.Verify.verify;
import static dev.gclab.markcompact.Phases.ADJUST_POINTERS;
import static dev.gclab.markcompact.Phases.CALCULATE_ADDRESSES;
import static dev.gclab.markcompact.Phases.COPY_OBJECTS;
import static dev.gclab.markcompact.Phases.MARK;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.experiment.Figures.Metric;
import dev.gclab.bench.workload.Program;
import dev.gclab.bench.workload.Workload;
import dev.gclab.heap.Heap;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.CellIterator;
import dev.gclab.markcompact.CompactionReport;
import dev.gclab.markcompact.MarkCompact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** V8's table against counting trailing zeros: alone, and inside the compaction of one region. */
final class MarkBits implements Experiment {
  private static final ImmutableMap<String, CellDecoder> ARMS =
      ImmutableMap.of("table", CellDecoder.TABLE, "zeros", CellDecoder.TRAILING_ZEROS);

  /** Too many for a branch predictor to learn, and few enough to stay in the cache. */
  private static final int BITS = 1 << 22;

  private static final ImmutableList<Integer> PERCENTS_SET = ImmutableList.of(1, 5, 12, 25, 50);
  private static final int DECODINGS = 40;

  /** V8's page at the time. The workloads leave about 100 KiB of it alive, as its outliers had. */
  private static final long REGION_BYTES = Sizes.MIB;

  private static final ImmutableList<Workload> WORKLOADS =
      ImmutableList.of(Workload.RETAIN_TREE, Workload.LRU_FRAGGER);
  private static final int WARM_UPS = 600;
  private static final int COMPACTIONS = 300;

  @Override
  public Design design() {
    ImmutableMap.Builder<Metric, String> upstream = ImmutableMap.builder();
    for (Workload workload : WORKLOADS) {
      upstream.put(new Metric(workload.toString(), "coldMeanMicros"), "about 1.08");
      upstream.put(new Metric(workload.toString(), "coldMaxMicros"), "2,000 before");
    }
    return new Design(
        "markbits", ARMS.keySet().asList(), "table", "zeros", 4, 1, upstream.buildOrThrow());
  }

  @Override
  public long hostBytes(Settings settings) {
    return sweepBytes(settings) + Host.verifiedFootprint(REGION_BYTES);
  }

  /** Never less, whatever the scale, or the caches would not be cold. */
  private static long sweepBytes(Settings settings) {
    return (long) (128 * Sizes.MIB * Math.max(1, settings.scale()));
  }

  @Override
  public List<String> sizes(Settings settings) {
    return List.of(
        "decode: %s of random bits, in the cache; nanoseconds for each set bit"
            .formatted(Sizes.format(BITS / Byte.SIZE)),
        "%s: %s regions of %s each, phases 2 to 4"
            .formatted(
                Joiner.on(", ").join(WORKLOADS),
                settings.repeats(COMPACTIONS),
                Sizes.format(REGION_BYTES)),
        "cold: %s are read between marking and phase 2"
            .formatted(Sizes.format(sweepBytes(settings))));
  }

  @Override
  public void measure(String arm, Settings settings, Figures figures) {
    CellDecoder decoder = requireNonNull(ARMS.get(arm));
    // The compactions come first, so that the decoder is compiled for what a collector meets.
    for (Workload workload : WORKLOADS) {
      compact(workload, decoder, settings, settings.repeats(WARM_UPS), new Sweep(0));
    }
    Sweep sweep = new Sweep(sweepBytes(settings));
    for (Workload workload : WORKLOADS) {
      int count = settings.repeats(COMPACTIONS);
      List<Pause> warm = compact(workload, decoder, settings, count, new Sweep(0));
      List<Pause> cold = compact(workload, decoder, settings, count, sweep);
      report(workload.toString(), warm, cold, figures);
    }
    List<Bits> bitmaps = PERCENTS_SET.stream().map(Bits::new).toList();
    decode(bitmaps, decoder, settings, new Figures());
    decode(bitmaps, decoder, settings, figures);
  }

  /** Builds a new graph in a heap of one region, and compacts it, {@code count} times. */
  private static List<Pause> compact(
      Workload workload, CellDecoder decoder, Settings settings, int count, Sweep sweep) {
    List<Pause> pauses = new ArrayList<>();
    try (Heap heap =
        Heap.builder(REGION_BYTES)
            .regionBytes(REGION_BYTES)
            .workers(settings.workers())
            .collector(new MarkCompact(decoder, true, true))
            .build()) {
      heap.addListener(sweep);
      for (int i = 0; i < count; i++) {
        try (Program program = workload.start(heap, (double) REGION_BYTES / Sizes.GIB, SEED + i)) {
          sweep.due = true;
          pauses.add(heap.collect());
          program.check();
          heap.verify();
        }
        heap.collect(); // Empties the region.
      }
    }
    return pauses;
  }

  private static void report(String name, List<Pause> warm, List<Pause> cold, Figures figures) {
    for (Pause pause : cold) {
      CompactionReport report = pause.report(CompactionReport.class).orElseThrow();
      figures.add(name, "liveObjects", (double) report.liveObjects());
      figures.add(name, "wordsMoved", (double) report.wordsMoved());
    }
    warm.forEach(pause -> figures.add(name, "warmMicros", compactionMicros(pause)));
    for (Pause pause : cold) {
      figures.add(name, "coldMicros", compactionMicros(pause));
      figures.add(name, "coldAddressesMicros", 1e3 * Pauses.millis(pause, CALCULATE_ADDRESSES));
      figures.add(name, "coldAdjustMicros", 1e3 * Pauses.millis(pause, ADJUST_POINTERS));
      figures.add(name, "coldCopyMicros", 1e3 * Pauses.millis(pause, COPY_OBJECTS));
    }
    List<Double> micros = cold.stream().map(MarkBits::compactionMicros).toList();
    figures.add(name, "coldMeanMicros", Stats.meanOf(micros));
    figures.add(name, "coldP99Micros", Quantiles.percentiles().index(99).compute(micros));
    figures.add(name, "coldMaxMicros", Collections.max(micros));
  }

  private static double compactionMicros(Pause pause) {
    return 1e3
        * (Pauses.millis(pause, CALCULATE_ADDRESSES)
            + Pauses.millis(pause, ADJUST_POINTERS)
            + Pauses.millis(pause, COPY_OBJECTS));
  }

  private static void decode(
      List<Bits> bitmaps, CellDecoder decoder, Settings settings, Figures figures) {
    for (Bits bits : bitmaps) {
      CellIterator iterator = new CellIterator(bits.cells, decoder);
      for (int i = 0; i < settings.repeats(DECODINGS); i++) {
        long start = System.nanoTime();
        long sum = sumOfPositions(iterator);
        double nanos = (double) (System.nanoTime() - start);
        verify(sum == bits.sum, "%s decoded the wrong bits", decoder);
        figures.add("decode", "set" + bits.percent + "PctNanos", nanos / bits.count);
      }
    }
  }

  private static long sumOfPositions(CellIterator iterator) {
    long sum = 0;
    iterator.reset(0, BITS);
    for (int count = iterator.nextBatch(); count > 0; count = iterator.nextBatch()) {
      for (int i = 0; i < count; i++) {
        sum += iterator.get(i);
      }
    }
    return sum;
  }

  /** Random bits, with the answer that {@link BitSet} gives for them. */
  private static final class Bits {
    final int percent;
    final long[] cells;
    final int count;
    final long sum;

    Bits(int percent) {
      SplittableRandom random = new SplittableRandom(SEED);
      BitSet bits = new BitSet();
      IntStream.range(0, BITS).filter(bit -> random.nextInt(100) < percent).forEach(bits::set);
      this.percent = percent;
      this.cells = Arrays.copyOf(bits.toLongArray(), BITS / Long.SIZE);
      this.count = bits.cardinality();
      this.sum = bits.stream().asLongStream().sum();
    }
  }

  /**
   * Pushes everything out of the caches once marking is over, as marking a large heap would. It
   * only reads, so that the compaction has no dirty lines to write back.
   */
  private static final class Sweep implements GcListener {
    private static final int WORDS_PER_LINE = 8;

    private final long[] words;
    boolean due;

    Sweep(long bytes) {
      words = new long[(int) (bytes / Long.BYTES)];
    }

    @Override
    public void phaseEnded(PhaseTime time) {
      if (due && time.phase().equals(MARK)) {
        due = false;
        long sum = 0;
        for (int i = 0; i < words.length; i += WORDS_PER_LINE) {
          sum += words[i];
        }
        verify(sum == 0); // Using the sum keeps the compiler from dropping the loop.
      }
    }
  }
}
