package dev.gclab.markcompact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.heap.event.Cause;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.region.Region;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HumongousMovesTest extends CompactionFixture {
  @Test
  void theyStayWhileMostFreeRegionsAreInOneRun() {
    open(6);
    dead(2 * REGION);
    live(REGION);

    assertThat(collect().humongousMoves()).isZero();
    assertThat(map()).isEqualTo("...H..");
  }

  @Test
  void theyMoveOnceNoRunHoldsMoreThanHalfOfTheFreeRegions() {
    open(5);
    dead(2 * REGION);
    live(REGION - 3);

    CompactionReport report = collect();

    assertThat(report.humongousMoves()).isEqualTo(1);
    assertThat(report.wordsMoved()).isEqualTo(REGION - 3);
    assertThat(map()).isEqualTo("....H");
  }

  @Test
  void theyMoveInTheLastDitch() {
    open(6);
    dead(REGION);
    live(REGION);

    assertThat(reportOf(heap.compact()).humongousMoves()).isEqualTo(1);
    assertThat(map()).isEqualTo(".....H");
  }

  @Test
  void theyMoveForAnotherHumongousObject() {
    open(6);
    dead(REGION);
    live(REGION);

    live(5 * REGION);

    assertThat(causes()).containsExactly(Cause.HUMONGOUS_ALLOCATION);
    assertThat(map()).isEqualTo("HccccH");
  }

  @Test
  void thoseAtTheTopAreLeftAlone() {
    open(6);
    live(REGION + 1);
    live(REGION);

    CompactionReport report = reportOf(heap.compact());

    assertThat(report.humongousMoves()).isZero();
    assertThat(report.wordsMoved()).isZero();
  }

  @ParameterizedTest
  @MethodSource(EVERY_SETTING)
  void aMoveMayOverlapItselfAndTheMoveBefore(MarkCompact collector, int workers) {
    open(8, collector, workers);
    dead(REGION);
    ModelObject upper = live(2 * REGION + 5);
    ModelObject lower = live(3 * REGION);
    heap.setSlot(upper, 0, lower);
    heap.setSlot(lower, 0, upper);
    heap.hash(lower);

    heap.compact();
    heap.compact();

    assertThat(map()).isEqualTo("..HccHcc");
    assertThat(lower.address()).isEqualTo(2 * REGION);
  }

  @Test
  void theyNeverMoveOverRegularObjects() {
    open(5);
    dead(4 * REGION);
    live(REGION);
    Region first = regions().get(1);
    // Frees the regions above without a pause, which would move the object below them.
    regions().humongousSpan(first).forEach(regions()::reclaim);
    live(10);

    assertThat(reportOf(heap.compact()).humongousMoves()).isZero();
    assertThat(map()).isEqualTo("HO...");
  }
}
