package dev.gclab.bench.jmh;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.bench.cli.Sizes;
import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.Plab;
import dev.gclab.g1.plab.PlabAllocator;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.g1.plab.PlabMemory;
import dev.gclab.g1.plab.Plabs;
import dev.gclab.g1.plab.RegionStats;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One worker's PLAB allocations in one pause, with no heap: addresses are only counted out. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class PlabBenchmark {
  private static final long REGION_WORDS = Sizes.MIB / Long.BYTES;

  /** The allocations, of 2 to 9 words each. */
  @Param("1000000")
  public int size;

  private final Counter memory = new Counter();
  private final Plabs plabs = new Plabs(PlabFlags.DEFAULTS, REGION_WORDS, 1, (w, to) -> memory);

  private static final class Counter implements PlabMemory {
    long top;
    long filled;

    @Override
    public void refill(Plab plab, long minWords, long desiredWords) {
      plab.reset(allocate(desiredWords), desiredWords);
    }

    @Override
    public long allocate(long words) {
      top += words;
      return top - words;
    }

    @Override
    public void fill(long address, long words) {
      filled += words;
    }
  }

  @Benchmark
  public long allocate() {
    memory.top = 0;
    memory.filled = 0;
    plabs.beginPause(1);
    PlabAllocator allocator = plabs.allocator(0, Destination.OLD);
    long addresses = 0;
    for (int i = 0; i < size; i++) {
      addresses += allocator.allocate(wordsOf(i));
    }
    plabs.endPause(RegionStats.NONE, RegionStats.NONE);
    return addresses;
  }

  @TearDown
  public void check() {
    long asked = IntStream.range(0, size).mapToLong(PlabBenchmark::wordsOf).sum();
    checkState(memory.top - memory.filled == asked, "some words are neither objects nor fillers");
  }

  private static long wordsOf(int object) {
    return 2L + (object & 7);
  }
}
