package dev.gclab.it.pages;

import static dev.gclab.it.pages.Pages.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.memory.Header;
import dev.gclab.markcompact.MarkCompact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

class ExplainPageTest {
  private static final String NAME_AT_ADDRESS = "e.dataset.name + `@` + e.dataset.address";

  @TempDir static Path folder;
  private static Path page;
  private static JsonNode scenarios;

  @RegisterExtension final Browser browser = new Browser();

  @BeforeAll
  static void record() throws IOException {
    page = folder.resolve("all.html");
    scenarios = Pages.write(page, "explain").get("scenarios");
  }

  @Test
  void buttonsAndKeysStepBothWays() {
    browser.open(page, "#mark-compact");
    browser.find("#back").click();
    assertThat(browser.texts("#position")).containsExactly("1 / 9");
    browser.find("#next").click();
    assertThat(browser.texts("#title")).containsExactly("Mark what is reachable");
    browser.press(Keys.SPACE, Keys.ARROW_RIGHT, Keys.PAGE_DOWN, Keys.ARROW_LEFT);
    assertThat(browser.texts("#position")).containsExactly("4 / 9");
    browser.press(Keys.END, Keys.ARROW_RIGHT);
    browser.find("#back").click();
    assertThat(browser.evaluate("location.hash").asText()).isEqualTo("#mark-compact/8");
    browser.press("n");
    assertThat(browser.texts("#scenarios [aria-current=true]")).containsExactly("Liveness");
  }

  @Test
  void aFragmentSelectsTheNearestStep() {
    browser.open(page, "#boosting/double");
    assertThat(browser.texts("#title")).containsExactly("The PLAB doubles to 16 words");
    browser.open(page, "#mark-bits/999");
    assertThat(browser.texts(".start")).containsExactly("3", "6", "25", "29", "44", "58");
    browser.open(page, "#nothing/%zz");
    assertThat(browser.texts("#title")).containsExactly("An empty heap");
  }

  @ParameterizedTest
  @CsvSource({"1920, 1080", "390, 844"})
  void everyStepShowsItsSentenceAndItsObjects(int width, int height) {
    browser.resize(width, height);
    browser.open(page, "");
    for (JsonNode scenario : scenarios) {
      JsonNode shown =
          browser.evaluate(
              """
              Array.from({length: %s}, () => {
                const text = document.getElementById("text").textContent;
                const blocks = [...document.querySelectorAll("#picture .block")].map(e => %s);
                document.getElementById("next").click();
                return {text, blocks};
              })"""
                  .formatted(scenario.get("steps").size(), NAME_AT_ADDRESS));
      for (int i = 0; i < scenario.get("steps").size(); i++) {
        JsonNode step = scenario.get("steps").get(i);
        assertThat(shown.get(i).get("text")).isEqualTo(step.get("text"));
        assertThat(shown.get(i).get("blocks").valueStream().map(JsonNode::asText))
            .containsExactlyElementsOf(
                step.at("/heap/blocks")
                    .valueStream()
                    .map(block -> block.get("name").asText() + "@" + block.get("address"))
                    .toList());
      }
      assertThat(browser.scrollsSideways()).isFalse();
      browser.press("n");
    }
  }

  @Test
  void theLastPictureAgreesWithAHeapBuiltWithoutTheCommand() throws IOException {
    List<String> entries = new ArrayList<>();
    List<String> roots = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    try (Heap heap =
        Heap.builder(6 * 512).regionBytes(512).workers(1).collector(new MarkCompact()).build()) {
      RootStack stack = heap.newRootStack();
      for (int i = 0; i < 16; i++) {
        int words = 5 + i * 7 % 20;
        long object = heap.allocate(heap.shapes().record("o" + i, 0, words - 1));
        entries.add("{\"name\": \"o%s\", \"words\": %s}".formatted(i, words));
        if (i % 2 == 1) {
          stack.push(object);
          roots.add("\"o" + i + "\"");
        }
      }
      heap.collect();
      var space = heap.space();
      for (var region : space.regions()) {
        space.forEachObject(
            region,
            at ->
                expected.add(heap.shapes().get(Header.shape(space.memory().load(at))) + "@" + at));
      }
    }
    open("{\"objects\": %s, \"roots\": %s}".formatted(entries, roots));
    browser.press(Keys.END);
    assertThat(browser.each("#picture .block", NAME_AT_ADDRESS)).hasSize(8).isEqualTo(expected);
    assertThat(browser.each("#picture .arrow", "`@` + e.dataset.to"))
        .containsExactlyInAnyOrderElementsOf(
            expected.stream().map(object -> object.substring(object.indexOf('@'))).toList());
  }

  @Test
  void hostileNamesStayText() throws IOException {
    open(
        """
        {"title": "%1$s", "roots": ["%1$s"], "objects": [{"name": "%1$s", "words": 30}]}"""
            .formatted(HOSTILE));
    assertThat(browser.texts("#scenarios a, .name")).containsExactly(HOSTILE, HOSTILE);
    assertThat(browser.find("#text").getText()).contains(HOSTILE);
    assertThat(browser.texts("img")).isEmpty();
  }

  private void open(String scenario) throws IOException {
    Path own = folder.resolve("own.html");
    Pages.write(own, "explain", Files.writeString(folder.resolve("own.json"), scenario).toString());
    browser.open(own, "");
  }
}
