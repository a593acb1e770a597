package dev.gclab.heap.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PauseStatisticsTest {
  private final PauseStatistics statistics = new PauseStatistics();

  @Test
  void noPausesGiveNoRows() {
    assertThat(statistics.table()).isEmpty();
  }

  @Test
  void levelsAreBucketFloorsAndTheMaximumIsExact() {
    for (long millis = 100; millis >= 1; millis--) {
      statistics.pauseEnded(pause(PauseKind.FULL, millis * 1_000_000, List.of()));
    }

    assertThat(statistics.table().get(1))
        .isEqualTo(
            "Pause Full GC (N)              =    5.050 s (a =    50500 us) (n =   100)"
                + " (lvls, us =      999,    24969,    49938,    74973,   100000)");
  }

  @Test
  void phasesOfOneNameUnderTwoParentsStayApart() {
    List<PhaseTime> phases =
        List.of(phase("Plan", 3000, phase("Part", 1000)), phase("Copy", 5000, phase("Part", 4000)));
    statistics.pauseEnded(pause(PauseKind.FULL, 8000, phases));
    statistics.pauseEnded(pause(PauseKind.YOUNG, 7000, List.of()));

    assertThat(statistics.table())
        .map(row -> row.replaceAll(" +=.*\\(a = +(\\d+).*", " $1"))
        .containsExactly(
            "Pause Young GC (G) 14",
            "Pause Young GC (N) 7",
            "Pause Full GC (G) 16",
            "Pause Full GC (N) 8",
            "  Plan 3",
            "    Part 1",
            "  Copy 5",
            "    Part 4");
  }

  private static PhaseTime phase(String name, long nanos, PhaseTime... children) {
    return new PhaseTime(new Phase(name), nanos, List.of(children));
  }

  private static Pause pause(PauseKind kind, long nanos, List<PhaseTime> phases) {
    return new Pause(0, kind, Cause.EXPLICIT, nanos, 2 * nanos, 0, 0, phases, List.of());
  }
}
