package dev.gclab.bench.jmh;

import static com.google.common.base.Preconditions.checkState;
import static dev.gclab.heap.Values.NULL;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.markcompact.MarkCompact;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Allocation and field access through the public API, checks and write barrier included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class HeapAccessBenchmark {
  private static final int NEXT = 0;
  private static final int OTHER = 1;
  private static final long HEAP_BYTES_PER_NODE = 256;

  /** The nodes allocated or visited. With a million, microseconds read as picoseconds a node. */
  @Param("1000000")
  public int size;

  private Heap heap;
  private Shape node;

  /** Old nodes, numbered from {@code size} down to 1. */
  private Handle list;

  private long answer;

  @Setup
  public void buildList() {
    heap =
        Heap.builder(size * HEAP_BYTES_PER_NODE)
            .collector(new MarkCompact())
            .collector(new G1Evacuation())
            .build();
    node = heap.shapes().record("node", 2, 1);
    list = heap.globalHandle(NULL);
    for (int number = 1; number <= size; number++) {
      list.set(heap.allocate(node, list.get(), NULL));
      heap.setWord(list.get(), 0, number);
    }
    heap.collect();
  }

  /** Every method visits the numbers from 1 to {@code size}, and sums them. */
  @TearDown
  public void check() {
    checkState(answer == (long) size * (size + 1) / 2, "the sum is %s", answer);
    checkState(heap.verify().objects() >= size, "nodes were lost");
    heap.close();
  }

  /** The nodes die at once, so the young pauses, which are included, copy nothing. */
  @Benchmark
  public void allocate() {
    long sum = 0;
    for (int number = 1; number <= size; number++) {
      long fresh = heap.allocate(node, NULL, Values.smi(number));
      sum += Values.smiValue(heap.getSlot(fresh, OTHER));
    }
    answer = sum;
  }

  @Benchmark
  public void read() {
    long sum = 0;
    for (long at = list.get(); at != NULL; at = heap.getSlot(at, NEXT)) {
      sum += heap.getWord(at, 0);
    }
    answer = sum;
  }

  @Benchmark
  public void storeOldIntoOld() {
    storeIntoAll(list.get());
  }

  /** Each store dirties a card. */
  @Benchmark
  public void storeYoungIntoOld() {
    storeIntoAll(heap.allocate(node));
  }

  private void storeIntoAll(long value) {
    long sum = 0;
    for (long at = list.get(); at != NULL; at = heap.getSlot(at, NEXT)) {
      heap.setSlot(at, OTHER, value);
      sum += heap.getWord(at, 0);
    }
    answer = sum;
  }
}
