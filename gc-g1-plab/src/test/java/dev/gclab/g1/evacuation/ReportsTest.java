package dev.gclab.g1.evacuation;

import static dev.gclab.g1.plab.Destination.OLD;
import static dev.gclab.g1.plab.Destination.YOUNG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.tuple;

import dev.gclab.g1.evacuation.PlabTrace.Action;
import dev.gclab.g1.evacuation.PlabTrace.Event;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.g1.plab.PlabStats;
import dev.gclab.g1.plab.RegionStats;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.model.ModelObject;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest extends EvacuationFixture {
  @Test
  void thePhasesHaveG1sNames() {
    open(15);

    assertThat(heap.collectYoung().phases())
        .extracting(time -> time.phase().name())
        .containsExactly(
            "Pre Evacuate Collection Set",
            "Merge Heap Roots",
            "Evacuate Collection Set",
            "Post Evacuate Collection Set");
  }

  @Test
  void aSharedObjectIsCopiedAndCountedOnce() {
    open(15);
    dead(2 * REGION + 1);
    ModelObject shared = live(7);
    heap.keep(heap.record(2, 0, shared, shared));
    dead(REGION / 2);
    dead(REGION / 2);

    EvacuationReport report = collect();

    assertThat(report.before()).isEqualTo(new RegionCounts(2, 0, 0, 3));
    assertThat(report.after()).isEqualTo(new RegionCounts(0, 1, 0, 3));
    assertThat(report.survivingObjects()).isEqualTo(2);
    assertThat(report.copiedWords(YOUNG)).isEqualTo(10);
    assertThat(report.copiedWords(OLD)).isZero();
    assertThat(report.youngRegions()).isEqualTo(16);
    assertThat(report.remark()).isEmpty();
  }

  /** All workers meet the same objects at once, so some lose the race to copy and must undo. */
  @ParameterizedTest
  @CsvSource({"2, 0", "2, 15", "8, 0", "8, 15"})
  void lostRacesAreNotCounted(int workers, int threshold) {
    open(settings(512, 256, promotingAt(threshold)).workers(workers));
    for (int round = 0; round < 4; round++) {
      heap.dropRoots();
      List<ModelObject> objects = new ArrayList<>(live(2000, 3));
      objects.addAll(live(20, REGION / 2));
      for (int copies = 0; copies < 4; copies++) {
        objects.forEach(heap::handle);
      }

      EvacuationReport report = collect();

      assertThat(report.workers()).isEqualTo(workers);
      assertThat(report.survivingObjects()).isEqualTo(2020);
      assertThat(report.copiedWords(YOUNG) + report.copiedWords(OLD)).isEqualTo(6000 + 10 * REGION);
    }
  }

  @Test
  void theOldRegionIsFilledFurtherInTheNextPause() {
    open(0);
    live(2);
    assertThat(collect().plabs().old().regions().regionsFilled()).isEqualTo(1);
    assertThat(collect().plabs().old().regions().regionsFilled()).isZero();
    ModelObject next = live(2);

    EvacuationReport report = collect();

    assertThat(next.address()).isEqualTo(REGION + REGION / 2);
    assertThat(report.plabs().old().regions().regionsFilled()).isEqualTo(1);
    assertThat(report.after().old()).isEqualTo(1);
  }

  @Test
  void theTraceAndTheCountersTellTheSameStory() {
    open(0);
    live(REGION / 2 - 1);
    live(400);
    live(200);

    Pause pause = heap.collectYoung();

    long first = 2 * REGION;
    assertThat(pause.report(PlabTrace.class).orElseThrow().events())
        .containsExactly(
            new Event(0, OLD, Action.DIRECT, first, 511, 511),
            new Event(0, OLD, Action.REFILL, first + 511, 512, 512),
            new Event(0, OLD, Action.DIRECT, first + REGION, 200, 200),
            new Event(0, OLD, Action.FILL, first + 911, 112, 112));
    assertThat(reportOf(pause).plabs().old().plabs())
        .isEqualTo(new PlabStats(512, 0, 112, 0, 1, 711, 2));
    assertThat(reportOf(pause).plabs().old().regions()).isEqualTo(new RegionStats(1, 2, 0, 0));

    Pause idle = heap.collectYoung();
    assertThat(idle.report(PlabTrace.class).orElseThrow().events()).isEmpty();
    assertThat(reportOf(idle).plabs().old().regions()).isEqualTo(RegionStats.NONE);
  }

  @Test
  void aPlabIsCutShortWhereItsRegionEnds() {
    open(0);
    live(REGION / 2);
    live(REGION / 2 - 1);
    live(REGION / 2);
    collect();
    live(3, 250);

    Pause pause = heap.collectYoung();

    assertThat(pause.report(PlabTrace.class).orElseThrow().events())
        .filteredOn(event -> event.action() == Action.REFILL)
        .extracting(Event::words, Event::desiredWords)
        .containsExactly(tuple(258L, 258L), tuple(254L, 258L), tuple(258L, 258L));
  }

  @Test
  void plabsAreTracedOnlyIfAsked() {
    open(settings(8, 4, new G1Evacuation()));

    assertThat(heap.collectYoung().reports()).hasExactlyElementsOfTypes(EvacuationReport.class);
    assertThatNullPointerException()
        .isThrownBy(() -> new G1Evacuation(null, TenuringFlags.DEFAULTS));
    assertThatNullPointerException().isThrownBy(() -> new G1Evacuation(PlabFlags.DEFAULTS, null));
  }

  @Test
  void theLogHasG1sLinesInG1sOrder() {
    open(15);
    live(REGION + 1);
    live(300, 10);
    EvacuationReport report = collect();
    List<String> lines = new ArrayList<>();

    report.logTo((level, tags, message) -> lines.add(level + " " + tags + " " + message));

    assertThat(lines)
        .startsWith(
            "INFO gc+task Using 1 workers of 1 for evacuation",
            "TRACE gc+plab " + report.plabs().traceLines().get(0))
        .containsSequence(
            report.plabs().debugLines().stream().map(line -> "DEBUG gc+plab " + line).toList())
        .endsWith(
            "INFO gc+heap Eden regions: 3->0(14)",
            "INFO gc+heap Survivor regions: 0->2(2)",
            "INFO gc+heap Old regions: 0->1",
            "INFO gc+heap Humongous regions: 2->2");
  }
}
