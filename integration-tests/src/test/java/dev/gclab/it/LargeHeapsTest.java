package dev.gclab.it;

import static dev.gclab.heap.Shape.Kind.REFERENCE_ARRAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.markcompact.CompactionReport;
import dev.gclab.markcompact.MarkCompact;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes at which 32-bit arithmetic and recursion give out. */
@Tag("soak")
class LargeHeapsTest {
  private static final long GIB = 1L << 30;
  private static final long ROOM_ABOVE = 64 << 20;
  private static final int NODES = 50_000_000;

  @Test
  void aListOfFiftyMillionNodesSurvivesBothCollectors() {
    try (Heap heap = settings(3 * GIB).verify(false).build()) {
      Shape node = heap.shapes().record("node", 2, 0);
      Handle list = heap.globalHandle(Values.NULL);
      for (int i = 0; i < NODES; i++) {
        heap.allocate(node);
        list.set(heap.allocate(node, list.get(), Values.smi(i)));
      }
      heap.collectYoung();

      assertThat(compaction(heap.collect()).liveObjects()).isEqualTo(NODES);

      long expected = NODES;
      for (long at = list.get(); at != Values.NULL; at = heap.getSlot(at, 0)) {
        if (heap.getSlot(at, 1) != Values.smi(--expected)) {
          throw new AssertionError("node " + expected + " is damaged");
        }
      }
      assertThat(expected).isZero();
      assertThat(heap.verify().objects()).isEqualTo(NODES);
    }
  }

  @Test
  void pharo1095_objectsSlideOverADeadRunOfMoreThanTwoGib() {
    try (MirroredHeap heap = new MirroredHeap(settings(3 * GIB))) {
      ModelObject low = heap.keep(heap.record(1, 1));
      ModelObject high;
      try (NoPauseScope scope = heap.heap().forbidPauses()) {
        fillEdenUpTo(heap.heap(), 5 * GIB / 2);
        high = heap.record(1, 1, low);
        heap.setSlot(low, 0, high);
      }
      assertThat(high.address() * Long.BYTES).isGreaterThanOrEqualTo(5 * GIB / 2);

      heap.compact();

      assertThat(high.address()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2 * GIB, 4 * GIB, 8 * GIB, HeapBuilder.MAX_BYTES - ROOM_ABOVE})
  void everyKindOfRegionWorksBeyond(long boundary) {
    try (MirroredHeap heap = new MirroredHeap(settings(boundary + ROOM_ABOVE))) {
      long regionBytes = heap.heap().info().regionBytes();
      ModelObject table = heap.keep(heap.array(REFERENCE_ARRAY, (int) (regionBytes / 8) - 2));
      assertThat(table.address() * Long.BYTES + regionBytes).isEqualTo(boundary + ROOM_ABOVE);
      ModelObject newest;
      try (NoPauseScope scope = heap.heap().forbidPauses()) {
        fillEdenUpTo(heap.heap(), boundary - (32 << 10));
        newest = chain(heap, table);
      }
      assertThat(newest.address() * Long.BYTES).isGreaterThan(boundary);

      heap.collectYoung();
      assertThat(newest.address() * Long.BYTES).isGreaterThan(boundary);
      try (NoPauseScope scope = heap.heap().forbidPauses()) {
        // Takes all lower regions again, so that promotion too goes beyond the boundary.
        fillEdenUpTo(heap.heap(), boundary);
      }
      heap.collectYoung();
      assertThat(newest.address() * Long.BYTES).isGreaterThan(boundary);
      assertThat(heap.heap().space().regions().isYoung(newest.address())).isFalse();
      heap.setSlot(newest, 1, heap.record(0, 1));
      heap.collectYoung();

      heap.collect();
      assertThat(newest.address() * Long.BYTES).isLessThan(GIB);
    }
  }

  /** Its size in bytes needs 34 bits, and its last slot lies beyond 2^30 words. */
  @Test
  void anArrayOfNineGibIsScannedAndMoved() {
    long length = 9 * GIB / Long.BYTES;
    try (Heap heap = settings(9 * GIB + (256 << 20)).verify(false).build()) {
      Shape box = heap.shapes().record("box", 2, 0);
      Shape arrays = heap.shapes().referenceArray("array");
      heap.allocateArray(arrays, heap.info().regionBytes() / Long.BYTES);
      Handle array = heap.globalHandle(heap.allocateArray(arrays, length));
      List<Long> slots = List.of(0L, (1L << 28) - 1, 1L << 29, 1L << 30, length - 1);
      for (long slot : slots) {
        long value = heap.allocate(box, Values.smi(slot), array.get());
        heap.setSlot(array.get(), slot, value);
      }

      heap.collectYoung();
      assertThat(compaction(heap.compact()).humongousMoves()).isEqualTo(1);

      for (long slot : slots) {
        long value = heap.getSlot(array.get(), slot);
        assertThat(heap.getSlot(value, 0)).isEqualTo(Values.smi(slot));
        assertThat(heap.getSlot(value, 1)).isEqualTo(array.get());
      }
    }
  }

  @Test
  void aByteArrayMayBeLongerThanAnyInt() {
    long length = 4 * GIB + 3;
    try (Heap heap = settings(4 * GIB + (64 << 20)).verify(false).build()) {
      Shape bytes = heap.shapes().byteArray("bytes");
      heap.allocateArray(bytes, heap.info().regionBytes());
      Handle array = heap.globalHandle(heap.allocateArray(bytes, length));
      heap.writeBytes(array.get(), 2 * GIB - 2, new byte[] {1, 2, 3, 4}, 0, 4);
      heap.copy(array.get(), 2 * GIB - 2, array.get(), length - 4, 4);

      assertThat(compaction(heap.compact()).humongousMoves()).isEqualTo(1);

      byte[] end = new byte[5];
      heap.readBytes(array.get(), length - 5, end, 0, 5);
      assertThat(end).containsExactly(0, 1, 2, 3, 4);
      assertThat(heap.length(array.get())).isEqualTo(length);
    }
  }

  /** Links 5,000 new objects to each other, and to both ends of the table. */
  private static ModelObject chain(MirroredHeap heap, ModelObject table) {
    int length = (int) heap.heap().length(table.reference());
    ModelObject previous = null;
    for (int i = 0; i < 5000; i++) {
      heap.record(0, i % 3);
      previous = heap.record(2, i % 5, previous, table);
      heap.setSlot(table, i % 2 == 0 ? i : length - i, previous);
    }
    return previous;
  }

  /** Allocates garbage that the model does not know of, which is as good as dead to it. */
  private static void fillEdenUpTo(Heap heap, long bytes) {
    Shape garbage = heap.shapes().record("garbage", 0, 1022);
    long address = 0;
    while (address * Long.BYTES < bytes) {
      address = ModelObject.addressOf(heap.allocate(garbage));
    }
  }

  private static CompactionReport compaction(Pause pause) {
    return pause.report(CompactionReport.class).orElseThrow();
  }

  private static HeapBuilder settings(long bytes) {
    // The side tables and the verifier come on top.
    long needed = bytes + bytes / 7;
    assumeTrue(
        Runtime.getRuntime().maxMemory() >= needed,
        "needs a Java heap of " + (needed >> 20) + " MiB");
    return Heap.builder(bytes)
        .workers(2)
        .verify(true)
        .collector(new MarkCompact())
        .collector(Wiring.promotingEarly());
  }
}
