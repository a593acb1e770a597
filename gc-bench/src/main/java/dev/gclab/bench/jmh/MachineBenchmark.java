package dev.gclab.bench.jmh;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.memory.Memory;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What one core's memory allows: the floor under every phase, in nanoseconds per cache line. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(MachineBenchmark.LINES_PER_CALL)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx1g", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"})
@Warmup(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class MachineBenchmark {
  static final int LINES_PER_CALL = 4096;

  private static final int LINE_WORDS = 8;
  private static final int STRETCH_WORDS = LINES_PER_CALL * LINE_WORDS;

  /** The cache lines, of 64 bytes each: 512 MiB, which no cache holds. */
  @Param("8388608")
  public int size;

  /** The first word of each line is the address of another, and together they form one cycle. */
  private Memory memory;

  private long stretch;
  private long link;

  @Setup
  public void linkLinesAtRandom() {
    memory = new Memory((long) size * LINE_WORDS);
    SplittableRandom random = new SplittableRandom(1);
    for (int line = 1; line < size; line++) {
      long before = (long) random.nextInt(line) * LINE_WORDS;
      memory.store((long) line * LINE_WORDS, memory.load(before));
      memory.store(before, (long) line * LINE_WORDS);
    }
  }

  /** Read bandwidth. */
  @Benchmark
  public long readInOrder() {
    int from = nextStretch();
    long sum = 0;
    for (int word = from; word < from + STRETCH_WORDS; word += LINE_WORDS) {
      sum += memory.load(word);
    }
    return sum;
  }

  /** Bandwidth where every line is written back, as in adjusting and sliding. */
  @Benchmark
  public void rewriteInOrder() {
    int from = nextStretch();
    for (int word = from; word < from + STRETCH_WORDS; word += LINE_WORDS) {
      memory.store(word + 1, memory.load(word));
    }
  }

  /** Misses that do not wait for each other, as in a batch. */
  @Benchmark
  public long missSideBySide() {
    int from = nextStretch();
    long sum = 0;
    for (int word = from; word < from + STRETCH_WORDS; word += LINE_WORDS) {
      sum += memory.load(memory.load(word));
    }
    return sum;
  }

  /** Miss latency, as in a shuffled list. */
  @Benchmark
  public long missOneByOne() {
    for (int i = 0; i < LINES_PER_CALL; i++) {
      link = memory.load(link);
    }
    return link;
  }

  @TearDown
  public void check() {
    long sum = 0;
    for (long word = 0; word < memory.size(); word += LINE_WORDS) {
      sum += memory.load(word) - word;
    }
    checkState(sum == 0 && link % LINE_WORDS == 0, "the links no longer reach each line once");
  }

  private int nextStretch() {
    stretch = stretch + 2L * STRETCH_WORDS <= memory.size() ? stretch + STRETCH_WORDS : 0;
    return (int) stretch;
  }
}
