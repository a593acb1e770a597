package dev.gclab.bench.explain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.explain.Picture.Block;
import dev.gclab.bench.explain.Picture.Look;
import dev.gclab.bench.explain.Scenario.Item;
import dev.gclab.bench.explain.Scenario.Show;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 1_000);
  private static final int RANDOM_HEAPS = Integer.getInteger("heaps", 150);
  private static final Pattern VALUE = Pattern.compile("\"[\\w -]+\"(?!:)|\\d+|null|true|false");
  private static final List<String> VALUES =
      List.of(
          "0",
          "1",
          "2",
          "4",
          "31",
          "33",
          "64",
          "-1",
          "1e99",
          "null",
          "true",
          "[]",
          "{}",
          "\"\"",
          "\"A\"",
          "\"%s\"",
          "\"young\"",
          "\"full\"",
          "\"mark-bits\"",
          "\"allocation\"",
          "\"\\ud800\"");

  @Test
  void theBuiltInScenariosHaveTheStepsThatTheManualNames() throws IOException {
    String manual = Files.readString(Path.of("../docs/explain.md"));
    for (String name : ScenarioFile.BUILT_IN) {
      String row = "| `" + (name.equals("liveness") ? "mark-compact" : name) + "` |";
      List<String> ids = record(name).stream().map(step -> "`" + step.id + "`").distinct().toList();
      String line = manual.lines().filter(each -> each.startsWith(row)).findFirst().orElseThrow();
      assertThat(line.replaceAll(".*\\| (.*) \\|", "$1").split(", ")).hasSameElementsAs(ids);
    }
  }

  @Test
  void thePlabDoublesAtTheNinthAndTheSeventeenthFill() {
    List<Step> steps = record("boosting");
    Step last = steps.get(steps.size() - 1);
    assertThat(
            last.plabs.stream()
                .filter(Step.Buffer::doubled)
                .map(p -> p.number() + ": " + p.words()))
        .containsExactly("9: 16", "17: 32");
    assertThat(last.text).contains("17 refills", "without boosting, it takes 32");
  }

  @Test
  void aMutatedFileGivesAResultOrASentence(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    int recorded = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String name = "scenarios/" + pick(ScenarioFile.BUILT_IN, random) + ".json";
      String json = Resources.toString(Resources.getResource(Scenario.class, name), ISO_8859_1);
      Path file = Files.writeString(folder.resolve("heap.json"), mutate(json, random), ISO_8859_1);
      try {
        record(file.toString());
        recorded++;
      } catch (BadInputException e) {
        assertThat(e.getMessage())
            .contains("heap.json")
            .hasLineCount(1)
            .doesNotContain("Feature", "Source:");
      }
    }
    assertThat(recorded).isBetween(MUTANTS / 50, MUTANTS / 2);
  }

  private static String mutate(String json, Random random) {
    StringBuilder text = new StringBuilder(json);
    int at = random.nextInt(json.length());
    MatchResult value = pick(VALUE.matcher(json).results().toList(), random);
    switch (random.nextInt(6)) {
      case 0 -> text.setCharAt(at, (char) random.nextInt(256));
      case 1 -> text.delete(at, at + 1 + random.nextInt(60));
      case 2 -> text.insert(random.nextInt(json.length()), json.substring(at));
      default -> text.replace(value.start(), value.end(), pick(VALUES, random));
    }
    return text.toString();
  }

  @Test
  void randomHeapsKeepTheirGraphAndNeverOverlap() {
    Random random = new Random(2);
    int recorded = 0;
    for (int i = 0; i < RANDOM_HEAPS; i++) {
      Scenario scenario = randomScenario(random);
      List<Step> steps;
      try {
        steps = Recording.of("heap", scenario).steps();
      } catch (BadInputException e) {
        assertThat(e).hasMessageContaining("does not fit");
        continue;
      }
      steps.forEach(RecordingTest::assertNoOverlap);
      assertSameGraph(scenario, steps.get(steps.size() - 1).heap);
      recorded++;
    }
    assertThat(recorded).isGreaterThan(RANDOM_HEAPS / 2);
  }

  private static Scenario randomScenario(Random random) {
    int count = 1 + random.nextInt(25);
    List<Map<String, Object>> objects = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int words = random.nextInt(12) == 0 ? 33 + random.nextInt(60) : 4 + random.nextInt(16);
      boolean old = random.nextInt(8) == 0;
      objects.add(
          Map.of("name", "o" + i, "words", words, "refs", someNames(count, random), "old", old));
    }
    Map<String, Object> flags =
        Map.of(
            "ImmediateTrash", random.nextBoolean(),
            "DeadRegionShortcut", random.nextBoolean(),
            "YoungPLABSize", 4 + random.nextInt(28),
            "PLABBoosting", pick(List.of("off", "tolerated", "always"), random),
            "MaxTenuringThreshold", random.nextInt(3));
    Map<String, Object> json =
        Map.of(
            "show",
            pick(List.of("full", "young", "allocation"), random),
            "pauses",
            1 + random.nextInt(4),
            "regions",
            2 + random.nextInt(10),
            "objects",
            objects,
            "roots",
            someNames(count, random),
            "flags",
            flags);
    return ScenarioReader.read(new Place("random", "", new ObjectMapper().valueToTree(json)));
  }

  private static List<String> someNames(int objects, Random random) {
    return Stream.generate(() -> "o" + random.nextInt(objects)).limit(random.nextInt(4)).toList();
  }

  private static void assertNoOverlap(Step step) {
    long end = 0;
    for (Block block : step.heap.blocks().stream().sorted(comparingLong(Block::address)).toList()) {
      assertThat(block.address()).as(step.title).isGreaterThanOrEqualTo(end);
      end = block.address() + block.words();
    }
  }

  /** Follows the references as drawn, and compares them with the references as described. */
  private static void assertSameGraph(Scenario scenario, Picture picture) {
    Map<Long, Block> byAddress = picture.blocks().stream().collect(toMap(Block::address, b -> b));
    assertThat(picture.roots().stream().map(root -> byAddress.get(root).name()))
        .containsExactlyElementsOf(scenario.roots().stream().map(root -> "o" + root).toList());
    Set<Long> reached = new HashSet<>(picture.roots());
    for (Deque<Long> todo = new ArrayDeque<>(reached); !todo.isEmpty(); ) {
      Block block = byAddress.get(todo.pop());
      Item item = scenario.objects().get(Integer.parseInt(block.name().substring(1)));
      assertThat(block.words()).isEqualTo(item.words());
      assertThat(block.slots().stream().map(slot -> byAddress.get(slot).name()))
          .containsExactlyElementsOf(item.refs().stream().map(ref -> "o" + ref).toList());
      block.slots().stream().filter(reached::add).forEach(todo::add);
    }
    if (scenario.show() == Show.FULL) {
      assertThat(picture.blocks(Look.PLAIN)).hasSameSizeAs(reached);
    }
  }

  private static List<Step> record(String name) {
    return Recording.of(name, ScenarioReader.read(ScenarioFile.open(name))).steps();
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
