package dev.gclab.it;

import static dev.gclab.heap.Shape.Kind.BYTE_ARRAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.model.ModelRoot;
import dev.gclab.markcompact.MarkCompact;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExhaustionTest {
  private static final int ROUNDS = 1000;

  @ParameterizedTest
  @CsvSource({"FULL_ALONE, 1", "FULL_ALONE, 2", "BOTH, 1", "BOTH, 2"})
  void aProgramCanDropSomeRootsAndCarryOnAThousandTimes(Wiring wiring, int workers) {
    HeapBuilder settings = Heap.builder(16 << 10).regionBytes(2048).workers(workers);
    wiring.plugInto(settings, new MarkCompact(), Wiring.promotingEarly());
    SplittableRandom random = new SplittableRandom(workers);
    try (MirroredHeap heap = new MirroredHeap(settings)) {
      List<ModelRoot> lists = Stream.generate(() -> heap.handle(null)).limit(4).toList();
      for (int round = 0; round < ROUNDS; round++) {
        fill(heap, lists, random);
        LiveSet live = heap.heap().verify();
        assertThat(live.bytes()).as("live at exhaustion").isGreaterThan(8 << 10);
        lists.get(round % lists.size()).set(null);
      }

      assertThat(heap.coverage().exhaustions()).isEqualTo(ROUNDS);
    }
  }

  /** Compaction leaves a tail in nearly every region, and each could cost a pause to find. */
  @ParameterizedTest
  @CsvSource({"FULL_ALONE, 1", "FULL_ALONE, 8", "BOTH, 1", "BOTH, 8"})
  void anyNumberOfWorkersFillsEveryRegionInFarFewerPausesThanRegions(Wiring wiring, int workers) {
    int regions = 512;
    int regionWords = 512;
    HeapBuilder settings =
        Heap.builder((long) regions * regionWords * Long.BYTES)
            .regionBytes((long) regionWords * Long.BYTES);
    wiring.plugInto(settings.workers(workers), new MarkCompact(), new G1Evacuation());
    try (Heap heap = settings.build()) {
      Shape garbage = heap.shapes().record("garbage", 2, 0);
      Shape node = heap.shapes().record("node", 2, 8);
      Handle list = heap.globalHandle(Values.NULL);

      assertThatThrownBy(
              () -> {
                while (true) {
                  heap.allocate(garbage);
                  list.set(heap.allocate(node, list.get(), Values.NULL));
                }
              })
          .isInstanceOf(HeapExhaustedException.class);

      assertThat(heap.verify().objects()).isEqualTo(regions * (regionWords / 11L));
      assertThat(heap.pauseCount()).isLessThan(regions / 8);
    }
  }

  /** Grows the lists, with garbage in between, until the heap throws. */
  private static void fill(MirroredHeap heap, List<ModelRoot> lists, SplittableRandom random) {
    assertThatThrownBy(
            () -> {
              while (true) {
                ModelRoot list = lists.get(random.nextInt(lists.size()));
                ModelObject payload =
                    heap.array(BYTE_ARRAY, random.nextInt(random.nextInt(50) == 0 ? 1500 : 120));
                if (random.nextInt(8) > 0) {
                  list.set(heap.record(2, 1, list.get(), payload));
                }
              }
            })
        .isInstanceOf(HeapExhaustedException.class);
  }
}
