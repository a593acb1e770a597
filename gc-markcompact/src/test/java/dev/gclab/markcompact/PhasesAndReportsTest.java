package dev.gclab.markcompact;

import static dev.gclab.markbits.CellDecoder.TRAILING_ZEROS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.heap.Heap;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.event.Report;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.model.ModelObject;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhasesAndReportsTest extends CompactionFixture {
  @ParameterizedTest
  @CsvSource({"true, 'Immediate Trash, '", "false, ''"})
  void thePhasesHaveShenandoahsNames(boolean trash, String trashPhase) {
    open(2, new MarkCompact(TRAILING_ZEROS, trash, true), 1);

    Pause pause = heap.collect();

    assertThat(pause.phases())
        .extracting(PhasesAndReportsTest::outline)
        .containsExactly(
            "Mark []",
            "Calculate Addresses [" + trashPhase + "Regular Objects, Humongous Objects]",
            "Adjust Pointers []",
            "Copy Objects [Regular Objects, Humongous Objects, Reset Complete Bitmap,"
                + " Rebuild Region Sets]");
    assertThat(pause.phases())
        .extracting(time -> time.phase().title())
        .containsExactly(
            "Phase 1: Mark live objects",
            "Phase 2: Compute new object addresses",
            "Phase 3: Adjust pointers",
            "Phase 4: Move objects");
  }

  @Test
  void pointersChangeInPhaseThreeAndObjectsMoveInPhaseFour() {
    open(2);
    dead(4);
    ModelObject object = live(2);
    heap.setSlot(object, 0, object);
    List<Long> planned = after(Phases.CALCULATE_ADDRESSES, view -> referenceAt(5));
    List<Long> adjusted = after(Phases.ADJUST_POINTERS, view -> referenceAt(5));
    List<Long> used = after(Phases.ADJUST_POINTERS, view -> regions().usedWords());

    heap.collect();

    assertThat(planned).containsExactly(4L);
    assertThat(adjusted).containsExactly(0L);
    assertThat(used).containsExactly(6L);
    assertThat(regions().usedWords()).isEqualTo(2);
  }

  @Test
  void theViewExpiresEvenIfItsCollectionFails() {
    try (Heap broken = settings(2, new MarkCompact(), 1).verify(false).build()) {
      List<Report> reports = new ArrayList<>();
      broken.addListener(
          new GcListener() {
            @Override
            public void reported(Report report) {
              reports.add(report);
            }
          });
      broken.globalHandle(broken.allocate(broken.shapes().record("box", 1, 0)));
      broken.space().memory().store(1, Slot.reference(100 * REGION));

      assertThatThrownBy(broken::collect).isInstanceOf(RuntimeException.class);

      CompactionView view = (CompactionView) reports.get(0);
      assertThatThrownBy(() -> view.isMarked(0)).hasMessageContaining("only during its collection");
    }
  }

  @Test
  void theViewIsReportedFirstAndTheCountsLast() {
    open(2);

    assertThat(heap.collect().reports())
        .hasExactlyElementsOfTypes(CompactionView.class, CompactionReport.class);
  }

  @Test
  void theLogLineGivesSizesInBytes() {
    List<String> lines = new ArrayList<>();

    new CompactionReport(1, 2, 3, 4, 5, 6, 7, 8, 9)
        .logTo((level, tags, message) -> lines.add(level + " " + tags + " " + message));

    assertThat(lines)
        .containsExactly(
            "DEBUG gc+compaction Live: 1 objects, 16B; immediate trash: 4 regions;"
                + " walked: 5 regions; moved: 64B; tail waste: 56B");
  }

  @Test
  void everyUpstreamChangeIsOnByDefault() {
    assertThat(new MarkCompact()).isEqualTo(new MarkCompact(TRAILING_ZEROS, true, true));
    assertThatNullPointerException().isThrownBy(() -> new MarkCompact(null, true, true));
  }

  private long referenceAt(long slot) {
    return Slot.address(memory().load(slot));
  }

  private static String outline(PhaseTime time) {
    return time.phase().name()
        + " "
        + time.children().stream().map(child -> child.phase().name()).toList();
  }
}
