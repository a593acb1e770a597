package dev.gclab.bench.explain;

import dev.gclab.bench.explain.Scenario.Show;
import dev.gclab.heap.event.Pause;
import java.util.ArrayList;
import java.util.List;

/** A scenario, played out. Links name it by its {@code id}. */
record Recording(String id, String title, Show show, int regionWords, List<Step> steps) {
  /** Each step holds the whole heap, so this bounds the page's size. One pause is always shown. */
  private static final int MAX_STEPS = 250;

  static Recording of(String id, Scenario scenario) {
    try (ScenarioHeap heap = new ScenarioHeap(scenario)) {
      List<Step> steps =
          switch (scenario.show()) {
            case ALLOCATION -> new AllocationStory(heap).tell();
            case MARK_BITS -> new MarkBitsStory(heap).tell();
            case FULL -> tellPauses(heap, new FullPauseStory(heap));
            case YOUNG -> tellPauses(heap, new YoungPauseStory(heap));
          };
      return new Recording(id, scenario.title(), scenario.show(), scenario.regionWords(), steps);
    }
  }

  /** A twin heap goes through the same pauses without the upstream changes, for comparison. */
  private static List<Step> tellPauses(ScenarioHeap heap, PauseStory story) {
    List<Step> steps = new ArrayList<>();
    try (ScenarioHeap twin = new ScenarioHeap(heap.scenario.beforeUpstreamChanges())) {
      heap.fill();
      twin.fill();
      heap.heap.addListener(story);
      for (int i = 0; i < heap.scenario.pauses(); i++) {
        Pause pause = heap.pause();
        steps.addAll(story.tell(pause, twin.pause()));
        if (i > 0 && steps.size() > MAX_STEPS) {
          throw heap.scenario
              .place()
              .get("pauses")
              .mistake(
                  "the pauses take over "
                      + MAX_STEPS
                      + " steps; run fewer, or raise the PLAB sizes");
        }
      }
    }
    return steps;
  }
}
