package dev.gclab.bench.jmh;

import static com.google.common.base.Preconditions.checkState;
import static dev.gclab.heap.Values.NULL;
import static java.util.Objects.requireNonNull;

import dev.gclab.bench.cli.Sizes;
import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import dev.gclab.heap.event.Pause;
import dev.gclab.markcompact.MarkCompact;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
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

/**
 * A young pause in which 625 KiB survive, beside few and beside many old objects that nothing has
 * touched. The two should take about as long.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx8g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class UntouchedOldBenchmark {
  private static final int SURVIVORS = 20_000;
  private static final int NODE_BYTES = 32;
  private static final int OLD_BYTES = 128;
  private static final int OLD_CHAINS = 64;
  private static final long YOUNG_BYTES = 32 * Sizes.MIB;

  /** The old objects in KiB: 100 MiB and 4 GiB. */
  @Param({"102400", "4194304"})
  public int size;

  private Heap heap;
  private Shape node;
  private Handle survivors;
  private @Nullable Pause last;

  @Setup
  public void fillOldGeneration() {
    long oldBytes = size * Sizes.KIB;
    heap =
        Heap.builder(oldBytes + 2 * YOUNG_BYTES)
            .youngBytes(YOUNG_BYTES)
            .collector(new MarkCompact())
            .collector(new G1Evacuation())
            .build();
    node = heap.shapes().record("node", 2, NODE_BYTES / Long.BYTES - 3);
    Shape old = heap.shapes().record("old", 2, OLD_BYTES / Long.BYTES - 3);
    RootStack chains = heap.newRootStack();
    try (NoPauseScope scope = heap.forbidPauses()) {
      for (int i = 0; i < OLD_CHAINS; i++) {
        chains.push(chain(old, oldBytes / OLD_BYTES / OLD_CHAINS));
      }
    }
    heap.collect();
    survivors = heap.globalHandle(NULL);
  }

  @Setup(Level.Invocation)
  public void allocateSurvivors() {
    survivors.set(chain(node, SURVIVORS));
  }

  private long chain(Shape shape, long length) {
    long head = NULL;
    for (long i = 0; i < length; i++) {
      head = heap.allocate(shape, head, NULL);
    }
    return head;
  }

  @Benchmark
  public void youngPause() {
    last = heap.collectYoung();
  }

  @TearDown
  public void check() {
    EvacuationReport report = requireNonNull(last).report(EvacuationReport.class).orElseThrow();
    checkState(report.survivingObjects() == SURVIVORS, "%s survived", report.survivingObjects());
    checkState(heap.usedBytes() >= size * Sizes.KIB, "old objects were lost");
    heap.close();
  }
}
