package dev.gclab.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gclab.bench.workload.Workload;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScoringTest {
  private static final Subject TREE = Subject.of(Workload.RETAIN_TREE);
  private static final String FULL = "GC(1) Pause Full (System.gc()) 9M->2M(128M) 31,500ms";
  private static final String YOUNG =
      "GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(128M) 7.250ms";

  private static Transcript transcript(Race race, String whileBuilding, String whileTimed) {
    Transcript transcript = new Transcript(race);
    transcript.read(
        List.of(
            "gclab\tSUBJECT\tretain-tree",
            "gclab\tBUILD\t",
            whileBuilding,
            "gclab\tTIME\t",
            whileTimed,
            "gclab\tEND\t",
            "gclab\tCHECKED\t1\t2\t3",
            "GC(2) Pause Full (System.gc()) 2M->1M(128M) 1.000ms"));
    return transcript;
  }

  @Test
  void takesTheOneLoggedPause() {
    assertThat(transcript(Race.FULL, "", FULL).measurement(TREE))
        .isEqualTo(new Measurement(List.of(31.5), Map.of(), 1, 2, 3));
    assertThat(transcript(Race.YOUNG, "", YOUNG).measurement(TREE).millis()).isEqualTo(7.25);
  }

  @Test
  void refusesPausesThatAreEarlyMissingOrOfAnotherKind() {
    String failed = YOUNG.replace("Pause)", "Pause) (Evacuation Failure)");
    assertThat(transcript(Race.FULL, YOUNG, FULL).flaw(TREE)).get().asString().contains("early");
    assertThat(transcript(Race.FULL, "", "").flaw(TREE)).isPresent();
    assertThat(transcript(Race.FULL, "", YOUNG).flaw(TREE)).isPresent();
    assertThat(transcript(Race.YOUNG, "", FULL).flaw(TREE)).isPresent();
    assertThat(transcript(Race.YOUNG, "", failed).flaw(TREE)).isPresent();
  }

  private static Measurement taking(double millis) {
    return new Measurement(List.of(millis * 3, millis, millis / 2), Map.of(), 0, 0, 0);
  }

  private static Row row(Subject subject, double ours, double g1, boolean whole) {
    return Row.of(subject, taking(ours), Map.of("G1", taking(g1), "Serial", taking(2 * g1)), whole);
  }

  @Test
  void leavesOutOfTheMeanWhatWouldDistortIt() {
    List<Row> rows =
        List.of(
            row(TREE, 50, 100, true),
            row(TREE, 10, 80, true),
            row(TREE, 1, 19, true),
            row(TREE, 1, 100, false),
            row(Subject.of(Workload.SHUFFLED_LIST), 100, 100, true));
    Result result =
        new Result(
            "full", false, "", 1, 1, 1, 2, 0, 3, List.of("G1", "Serial"), rows, Map.of(), Map.of());
    StringWriter text = new StringWriter();
    TextReport.print(result, new PrintWriter(text));

    assertThat(text.toString())
        .containsPattern("geometric mean +4.00 +4.00 +8.00")
        .contains("under 20 ms", "is missing", "shuffled-list (bound by the hardware)");
  }
}
