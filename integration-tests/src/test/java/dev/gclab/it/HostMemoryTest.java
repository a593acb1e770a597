package dev.gclab.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.markcompact.MarkCompact;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a heap and its pauses take from the Java heap. */
class HostMemoryTest {
  private static final long HEAP_BYTES = 64 << 20;
  private static final int NODES = 300_000;

  @Test
  void sideTablesTakeAtMostFivePercent() {
    // Loads the classes, which would count too.
    settings(1 << 20).build().close();

    long taken = hostBytes(() -> settings(HEAP_BYTES).build().close());

    assertThat(taken - HEAP_BYTES).isBetween(1L, HEAP_BYTES / 20);
  }

  @ParameterizedTest
  @EnumSource
  void aPauseAllocatesFarLessThanAByteForEachObject(PauseKind kind) {
    try (Heap heap = settings(HEAP_BYTES).build()) {
      Runnable pause = kind == PauseKind.FULL ? heap::collect : heap::collectYoung;
      Handle table = heap.globalHandle(Values.NULL);
      long least = Long.MAX_VALUE;
      // The first pauses also load classes, start threads and grow the task queues.
      for (int round = 0; round < 4; round++) {
        table.set(Values.NULL);
        heap.collect();
        populate(heap, table);
        least = Math.min(least, hostBytes(pause));
      }

      assertThat(heap.verify().objects()).isEqualTo(NODES + 1);
      assertThat(least).isLessThan(NODES / 2);
    }
  }

  private static void populate(Heap heap, Handle table) {
    Shape node = heap.shapes().record("node", 2, 0);
    try (NoPauseScope scope = heap.forbidPauses()) {
      long array = heap.allocateArray(heap.shapes().referenceArray("table"), NODES);
      table.set(array);
      for (int i = 0; i < NODES; i++) {
        heap.allocate(node);
        heap.setSlot(array, i, heap.allocate(node, heap.getSlot(array, i / 2), array));
      }
    }
  }

  private static HeapBuilder settings(long bytes) {
    return Heap.builder(bytes)
        .workers(2)
        .collector(new MarkCompact())
        .collector(new G1Evacuation());
  }

  /** Counts this thread and the workers. */
  private static long hostBytes(Runnable work) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] ids =
        Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
            .filter(thread -> thread != null && thread.getThreadName().startsWith("gclab-worker"))
            .mapToLong(thread -> thread.getThreadId())
            .toArray();
    long[] workersBefore = threads.getThreadAllocatedBytes(ids);
    long before = threads.getCurrentThreadAllocatedBytes();
    work.run();
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;
    long[] workersAfter = threads.getThreadAllocatedBytes(ids);
    for (int i = 0; i < ids.length; i++) {
      // A thread that has ended reports -1.
      bytes += Math.max(0, workersAfter[i] - workersBefore[i]);
    }
    return bytes;
  }
}
