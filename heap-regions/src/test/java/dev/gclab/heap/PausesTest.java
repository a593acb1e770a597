package dev.gclab.heap;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.event.Report;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.tiny.Scripted;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What the heap does around a collector, and what listeners are told. */
class PausesTest extends SmallHeap {
  private static final Duration NAP = Duration.ofMillis(5);

  private record Note(String text) implements Report {}

  private record OtherReport() implements Report {}

  private static void nap() {
    Uninterruptibles.sleepUninterruptibly(NAP);
  }

  private void useScript(Consumer<PauseContext> script) {
    use(
        bare()
            .collector(new Scripted(PauseKind.FULL, (space, pause) -> script.accept(pause)))
            .build());
  }

  @Test
  void listenersHearEverythingInOrder() {
    useScript(
        pause -> {
          pause.phase(
              new Phase("A"),
              () -> {
                pause.phase(new Phase("B"), () -> pause.report(new Note(pause.cause().name())));
                pause.phase(new Phase("C"), () -> {});
              });
          pause.phase(new Phase("D"), () -> {});
        });
    List<Object> heard = new ArrayList<>();
    heap.addListener(
        new GcListener() {
          @Override
          public void attached(HeapInfo info) {
            heard.add(info);
          }

          @Override
          public void pauseStarted(long id, PauseKind kind, Cause cause) {
            heard.add(id + " " + kind + " " + cause);
          }

          @Override
          public void phaseStarted(Phase phase) {
            heard.add("<" + phase.title());
          }

          @Override
          public void phaseEnded(PhaseTime time) {
            heard.add(time.phase().name() + ">");
          }

          @Override
          public void reported(Report report) {
            heard.add(report);
          }

          @Override
          public void pauseEnded(Pause pause) {
            heard.add(pause);
          }

          @Override
          public void heapClosed() {
            heard.add("closed");
          }
        });
    Pause pause = heap.compact();
    heap.close();
    heap.close();

    Note note = new Note("LAST_DITCH");
    assertThat(heard)
        .containsExactly(
            heap.info(),
            "0 FULL LAST_DITCH",
            "<A",
            "<B",
            note,
            "B>",
            "<C",
            "C>",
            "A>",
            "<D",
            "D>",
            pause,
            "closed");
    assertThat(pause.phases()).extracting(time -> time.phase().name()).containsExactly("A", "D");
    assertThat(pause.phases().get(0).children())
        .extracting(time -> time.phase().name())
        .containsExactly("B", "C");
    assertThat(pause.report(Note.class)).contains(note);
    assertThat(pause.report(OtherReport.class)).isEmpty();
    assertThat(note.remark()).isEmpty();
  }

  @Test
  void aPauseTellsWhatItFreed() {
    stack.push(node(1));
    node(2);
    assertThat(heap.collectYoung())
        .extracting(
            Pause::id, Pause::kind, Pause::cause, Pause::usedBeforeBytes, Pause::usedAfterBytes)
        .containsExactly(0L, PauseKind.YOUNG, Cause.EXPLICIT, 64L, 32L);
    stack.pop();
    assertThat(heap.collect())
        .extracting(
            Pause::id, Pause::kind, Pause::cause, Pause::usedBeforeBytes, Pause::usedAfterBytes)
        .containsExactly(1L, PauseKind.FULL, Cause.EXPLICIT, 32L, 0L);
    assertThat(heap.pauseCount()).isEqualTo(2);
  }

  /** Only lower bounds and nesting, which hold on a machine of any speed. */
  @Test
  void theClockStopsForListeners() {
    useScript(
        pause ->
            pause.phase(
                new Phase("Outer"), () -> pause.phase(new Phase("Inner"), PausesTest::nap)));
    heap.addListener(
        new GcListener() {
          @Override
          public void phaseStarted(Phase phase) {
            nap();
          }
        });
    long start = System.nanoTime();
    Pause pause = heap.collect();
    long elapsed = System.nanoTime() - start;
    PhaseTime outer = pause.phases().get(0);
    long inner = outer.children().get(0).nanos();
    assertThat(
            List.of(
                NAP.toNanos(),
                inner,
                outer.nanos(),
                pause.nanos(),
                pause.grossNanos() - 2 * NAP.toNanos(),
                pause.grossNanos(),
                elapsed))
        .isSorted();
    assertThat(pause.millis()).isEqualTo(pause.nanos() / 1e6);
    assertThat(outer.millis()).isEqualTo(outer.nanos() / 1e6);
  }

  @Test
  void afterAFullPauseAllIsOldCardsAreCleanAndOffsetsAreRebuilt() {
    long array = heap.allocateArray(references, 100);
    stack.push(array);
    for (int i = 0; i < 3; i++) {
      heap.setSlot(array, i, block(40));
    }
    HeapSpace space = heap.space();
    assertThat(space.cards().isDirty(address(array))).isTrue();
    heap.collect();
    assertThat(regionOf(heap.getSlot(stack.peek(), 0)).state()).isEqualTo(RegionState.OLD);
    assertThat(space.cards().isDirty(address(array))).isFalse();
    assertThat(space.blockOffsets().blockStart(64)).isEqualTo(40);
  }

  @Test
  void aCollectorThatSaysItRecordsOffsetsIsTrusted() {
    use(
        bare()
            .collector(
                new Collector() {
                  @Override
                  public PauseKind kind() {
                    return PauseKind.FULL;
                  }

                  @Override
                  public Driver attachTo(HeapSpace space) {
                    return pause -> space.blockOffsets().record(0, 120);
                  }

                  @Override
                  public boolean recordsBlockOffsets() {
                    return true;
                  }
                })
            .build());
    for (int i = 0; i < 3; i++) {
      stack.push(block(40));
    }
    heap.collect();
    assertThat(heap.space().blockOffsets().blockStart(64)).isZero();
  }

  @Test
  void theRawHeapCanBeWalked() {
    block(200);
    node(0);
    block(40);
    node(1);
    HeapSpace space = heap.space();
    ObjectLayout.formatFiller(space.memory(), 4, 40);
    List<Long> objects = new ArrayList<>();
    space.regions().forEach(region -> space.forEachObject(region, objects::add));
    assertThat(objects).containsExactly(0L, 4L, 44L, 3840L);
    assertThat(objects).filteredOn(space::isFiller).containsExactly(4L);
    List<Long> slots = new ArrayList<>();
    objects.forEach(object -> space.forEachSlot(object, slots::add));
    assertThat(slots).containsExactly(1L, 2L, 45L, 46L);
  }
}
