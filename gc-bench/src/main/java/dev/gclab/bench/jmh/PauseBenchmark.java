package dev.gclab.bench.jmh;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.workload.Program;
import dev.gclab.bench.workload.Workload;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Heap;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.event.Pause;
import dev.gclab.markcompact.MarkCompact;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One full or young pause on a workload's graph, which nothing has collected before. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
public class PauseBenchmark {
  private static final long SEED = 1;

  /** The heap in KiB. About a tenth of it is live. */
  @Param("1048576")
  public int size;

  @Param({"RETAIN_TREE", "RANDOM_GRAPH", "HASH_MAP"})
  public Workload workload;

  @Param({"1", "2"})
  public int workers;

  private Heap heap;
  private Program program;
  private long checksum;

  @Setup
  public void createHeap() {
    heap =
        Heap.builder(workload.heapBytes(scale()))
            .workers(workers)
            .collector(new MarkCompact())
            .collector(new G1Evacuation())
            .build();
    try (Program model = workload.startInJava(scale(), SEED)) {
      checksum = model.check();
    }
  }

  @Setup(Level.Invocation)
  public void buildGraph() {
    try (NoPauseScope scope = heap.forbidPauses()) {
      program = workload.start(heap, scale(), SEED);
    }
  }

  @TearDown(Level.Invocation)
  public void checkAndDropGraph() {
    checkState(program.check() == checksum, "the pause changed the graph");
    program.close();
    heap.collect();
  }

  @TearDown
  public void closeHeap() {
    heap.close();
  }

  @Benchmark
  public Pause full() {
    return heap.collect();
  }

  @Benchmark
  public Pause young() {
    return heap.collectYoung();
  }

  private double scale() {
    return (double) size * Sizes.KIB / Sizes.GIB;
  }
}
