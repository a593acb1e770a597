package dev.gclab.heap.tiny;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.model.Coverage;
import dev.gclab.heap.model.ModelChecker;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The heap and its tiny collectors against a plain-Java model of the graph. */
class TinyCollectorsTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void randomProgramsLoseNothing(boolean generational) {
    Collector[] collectors =
        generational
            ? new Collector[] {new TinyFull(), new TinyYoung()}
            : new Collector[] {new TinyFull()};
    Coverage coverage = Coverage.NONE;
    for (long seed = 1; seed <= 10; seed++) {
      coverage = coverage.plus(ModelChecker.check(seed, collectors));
    }
    assertThat(
            List.of(
                coverage.straddlersMoved(),
                coverage.humongousObjects(),
                coverage.handlesCleared(),
                coverage.exhaustions()))
        .doesNotContain(0L);
    assertThat(coverage.count(pause -> pause.kind() == PauseKind.YOUNG) > 0)
        .isEqualTo(generational);
  }
}
