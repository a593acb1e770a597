package dev.gclab.bench.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import dev.gclab.bench.Gclab;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.experiment.Experiment.Settings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void bothDecodersCompactTheSameObjects() throws JsonProcessingException {
    JsonNode result = tinyRun("markbits --scale 0.01");
    for (String workload : List.of("retain-tree", "lru-fragger")) {
      for (String metric : List.of("liveObjects", "wordsMoved")) {
        JsonNode row = row(result, workload, metric);
        assertThat(row.get("before").asLong()).isPositive().isEqualTo(row.get("after").asLong());
      }
    }
    assertThat(result.get("rows").findValuesAsText("metric"))
        .contains("coldMeanMicros", "coldP99Micros", "coldMaxMicros", "set5PctNanos");
  }

  @Test
  void theShortcutWalksFewerRegionsAndTrashMakesRoom() throws JsonProcessingException {
    JsonNode result = tinyRun("dead-regions --scale 0.01 --workers 1");
    JsonNode walked = row(result, "serial", "regionsWalked");
    assertThat(walked.get("before").asLong()).isGreaterThan(20 * walked.get("after").asLong());
    assertThat(median(walked, "trash")).isEqualTo(median(walked, "neither"));
    assertThat(median(walked, "shortcut")).isEqualTo(median(walked, "both"));

    JsonNode largest = row(result, "humongous-churn", "largestAllocationBytes");
    assertThat(median(largest, "trash")).isGreaterThan(median(largest, "neither"));
    assertThat(median(largest, "shortcut")).isEqualTo(median(largest, "neither"));

    JsonNode moved = row(result, "retain-tree", "wordsMoved");
    assertThat(moved.get("before").asLong()).isPositive().isEqualTo(moved.get("after").asLong());
    assertThat(row(result, "lru-fragger", "pauseMillis").get("upstream").asText()).isNotEmpty();
  }

  @Test
  void boostingTradesRefillsForWaste() throws JsonProcessingException {
    JsonNode result = tinyRun("plab-boost --scale 0.125");
    JsonNode peak = row(result, "spike", "peakRefills");
    assertThat(peak.get("before").asLong()).isGreaterThan(3 * peak.get("after").asLong());
    assertThat(median(peak, "doubling")).isLessThan(median(peak, "boosted"));

    JsonNode first = row(result, "start-up-1", "refills");
    assertThat(median(first, "adaptive"))
        .isEqualTo(median(first, "fixed"))
        .isGreaterThan(median(first, "boosted"));

    JsonNode waste = row(result, "tight-heap", "wastePercent");
    assertThat(median(waste, "doubling")).isGreaterThan(median(waste, "boosted"));
  }

  @Test
  void printsMediansAndSpreadsBesideUpstream() {
    Figures table = new Figures();
    Figures zeros = new Figures();
    for (double micros : List.of(90.0, 130.0, 100.0)) {
      table.add("retain-tree", "coldMeanMicros", micros);
      zeros.add("retain-tree", "coldMeanMicros", 80);
    }
    Result.of(new MarkBits(), new Settings(1, 1), 3, Map.of("table", table, "zeros", zeros))
        .print(new PrintWriter(out, true));
    assertThat(out.toString())
        .contains("300 regions of 1 MiB")
        .containsPattern("coldMeanMicros +100.00 +20% +80.00 +1.25 +about 1.08");
  }

  @ParameterizedTest
  @CsvSource({"64, 1", "16, 0.5", "2, 0.0625"})
  void theDefaultFitsHalfTheMachine(long gibibytes, double scale) {
    assertThat(ExperimentCommand.fitting(new DeadRegions(), 2, gibibytes * Sizes.GIB).scale())
        .isEqualTo(scale);
  }

  @ParameterizedTest
  @CsvSource({
    "mark-bits, choose markbits",
    "markbits --scale 0, --scale",
    "markbits --scale NaN, --scale",
    "dead-regions --scale 1000, --scale",
    "plab-boost --rounds 0, --rounds",
    "plab-boost --workers 0, --workers"
  })
  void refusesBadUsageInOneSentence(String words, String remedy) {
    assertThat(experiment(words)).isEqualTo(2);
    assertThat(err.toString()).contains(remedy).hasLineCount(1);
    assertThat(out.toString()).isEmpty();
  }

  private JsonNode tinyRun(String words) throws JsonProcessingException {
    assertThat(experiment(words + " --rounds 1 --json")).as(err::toString).isZero();
    return new ObjectMapper().readTree(out.toString());
  }

  private int experiment(String words) {
    return Gclab.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(("experiment " + words).split(" ", -1));
  }

  private static JsonNode row(JsonNode result, String workload, String metric) {
    return Streams.stream(result.get("rows"))
        .filter(row -> row.get("workload").asText().equals(workload))
        .filter(row -> row.get("metric").asText().equals(metric))
        .findFirst()
        .orElseThrow();
  }

  private static double median(JsonNode row, String arm) {
    return row.get("arms").get(arm).get("median").asDouble();
  }
}
