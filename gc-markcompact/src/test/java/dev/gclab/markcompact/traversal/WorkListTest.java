package dev.gclab.markcompact.traversal;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.heap.Heap;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.MarkBitmap;
import dev.gclab.markcompact.MarkCompact;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Drives work lists with a marker that also checks what they promise. */
class WorkListTest {
  private static final int NONE = -1;

  /**
   * Object {@code i} has {@code slots(i)} slots, and slot {@code j} refers to {@code target(i, j)}.
   */
  private record Graph(String name, int objects, IntUnaryOperator slots, IntBinaryOperator target) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Graph> GRAPHS =
      List.of(
          new Graph("a scattered list", 5003, i -> 1, (i, j) -> (i + 1237) % 5003),
          new Graph(
              "a doubly linked one",
              5003,
              i -> 2,
              (i, j) -> (i + (j == 0 ? 1237 : 5003 - 1237)) % 5003),
          new Graph(
              "a comb that overflows the stack",
              400,
              i -> 30,
              (i, j) -> j == 0 ? (i + 1) % 400 : i),
          new Graph(
              "edges to anywhere",
              3001,
              i -> i % 5 == 4 ? 40 : 7,
              (i, j) -> (i * 31 + j * 977 + 1) % 3001),
          new Graph("an array of one-word objects", 20_000, i -> i == 0 ? 20_000 : 0, (i, j) -> j),
          new Graph(
              "a tree, half of it unreachable",
              8191,
              i -> 2,
              (i, j) -> 2 * i + j >= 8190 || i + j == 0 ? NONE : 2 * i + j + 1));

  static List<Arguments> settings() {
    List<Arguments> settings = new ArrayList<>();
    for (Graph graph : GRAPHS) {
      for (int regionBytes : List.of(512, 32 << 10, 1 << 20)) {
        for (int workers : List.of(1, 2, 5)) {
          settings.add(Arguments.of(graph, regionBytes, workers));
        }
      }
    }
    return settings;
  }

  @ParameterizedTest
  @MethodSource("settings")
  void everyReachableObjectComesOutWhileItsRegionIsClaimed(
      Graph graph, int regionBytes, int workers) {
    try (Heap heap =
        Heap.builder(3 << 20)
            .regionBytes(regionBytes)
            .workers(workers)
            .collector(new MarkCompact())
            .build()) {
      HeapSpace space = heap.space();
      long[] addresses = layOut(graph, space);
      MarkBitmap marks = new MarkBitmap(space.memory().size());
      MarkBitmap scratch = new MarkBitmap(marks.size());
      Frontier frontier =
          new Frontier(
              space, marks, scratch, workers == 2 ? CellDecoder.TABLE : CellDecoder.TRAILING_ZEROS);
      AtomicIntegerArray markers = new AtomicIntegerArray(space.regions().count());

      // The second trace shows that the first left nothing behind.
      for (int root : List.of(0, graph.objects() - 1)) {
        marks.clearRange(0, marks.size());
        space
            .workers()
            .run(
                worker -> {
                  WorkList list = new WorkList(frontier, worker);
                  Runnable drain = () -> drain(list, space, marks, markers);
                  frontier.work(
                      () -> {
                        if (worker == 0) {
                          list.addRoot(addresses[root]);
                        }
                        drain.run();
                      },
                      drain);
                });

        assertThat(scratch.count(0, scratch.size())).isZero();
        List<Long> marked = new ArrayList<>();
        marks.iterator(CellDecoder.TABLE).forEach(0, marks.size(), marked::add);
        assertThat(marked)
            .isEqualTo(reachable(graph, root).stream().mapToObj(i -> addresses[i]).toList());
      }
    }
  }

  private static void drain(
      WorkList list, HeapSpace space, MarkBitmap marks, AtomicIntegerArray markers) {
    while (list.refill()) {
      int region = space.regions().indexOf(list.regionBottom());
      assertThat(markers.incrementAndGet(region)).as("workers in a region").isOne();
      while (!list.isEmpty()) {
        long object = list.pop();
        checkState(space.regions().indexOf(object) == region, "an object from another region");
        if (marks.mark(object)) {
          list.addReferents(object, space.memory().load(object));
        }
      }
      markers.decrementAndGet(region);
    }
  }

  /** Writes the objects one after the other. As in a heap, no short one crosses a region's end. */
  private static long[] layOut(Graph graph, HeapSpace space) {
    long[] addresses = new long[graph.objects() + 1];
    for (int i = 0; i < graph.objects(); i++) {
      long size = ObjectLayout.sizeFor(graph.slots().applyAsInt(i));
      long regionEnd = space.regions().containing(addresses[i]).end();
      addresses[i] =
          size <= Header.MAX_SHORT_SIZE && addresses[i] + size > regionEnd
              ? regionEnd
              : addresses[i];
      addresses[i + 1] = addresses[i] + size;
    }
    for (int i = 0; i < graph.objects(); i++) {
      int slots = graph.slots().applyAsInt(i);
      long size = ObjectLayout.sizeFor(slots);
      long header = Header.of(1, size, slots);
      ObjectLayout.format(space.memory(), addresses[i], header, size, slots);
      for (int j = 0; j < slots; j++) {
        int target = graph.target().applyAsInt(i, j);
        space
            .memory()
            .store(
                ObjectLayout.firstSlot(addresses[i], header) + j,
                target == NONE ? Slot.smi(j) : Slot.reference(addresses[target]));
      }
    }
    return addresses;
  }

  private static BitSet reachable(Graph graph, int root) {
    BitSet reached = new BitSet();
    for (Deque<Integer> found = new ArrayDeque<>(List.of(root)); !found.isEmpty(); ) {
      int i = found.pop();
      if (i != NONE && !reached.get(i)) {
        reached.set(i);
        for (int j = 0; j < graph.slots().applyAsInt(i); j++) {
          found.push(graph.target().applyAsInt(i, j));
        }
      }
    }
    return reached;
  }
}
