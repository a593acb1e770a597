package dev.gclab.bench.explain;

import static dev.gclab.bench.cli.Text.count;
import static dev.gclab.bench.explain.Prose.names;
import static dev.gclab.bench.explain.Prose.regions;
import static dev.gclab.bench.explain.Prose.words;

import dev.gclab.bench.explain.Picture.Block;
import dev.gclab.bench.explain.Picture.Look;
import dev.gclab.bench.explain.Step.Layer;
import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.evacuation.Phases;
import dev.gclab.g1.evacuation.PlabTrace;
import dev.gclab.g1.plab.Destination;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.memory.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A young pause: the heap before and after, and between them the worker's {@link PlabSteps}. */
final class YoungPauseStory implements PauseStory {
  private final ScenarioHeap heap;

  /** From each copied object to its copy, as the headers said when the copying ended. */
  private final Map<Long, Long> forwarding = new HashMap<>();

  private Picture before;

  YoungPauseStory(ScenarioHeap heap) {
    this.heap = heap;
    this.before = heap.picture();
  }

  @Override
  public void pauseStarted(long id, PauseKind kind, Cause cause) {
    before = heap.picture();
    forwarding.clear();
  }

  @Override
  public void phaseEnded(PhaseTime time) {
    if (time.phase().equals(Phases.EVACUATE)) {
      for (Block block : before.blocks(Look.PLAIN)) {
        long header = heap.headerAt(block.address());
        if (Header.isForwarded(header)) {
          forwarding.put(block.address(), Header.forwardee(block.address(), header));
        }
      }
    }
  }

  @Override
  public List<Step> tell(Pause pause, Pause twin) {
    EvacuationReport report = pause.report(EvacuationReport.class).orElseThrow();
    Picture after = heap.picture();
    List<Step> steps = new ArrayList<>(List.of(start(report)));
    PlabSteps plabs = new PlabSteps(before, after, forwarding, report, heap.scenario.regionWords());
    steps.addAll(plabs.tell(pause.report(PlabTrace.class).orElseThrow()));
    steps.add(garbage(plabs));
    steps.add(done(after, report, twin.report(EvacuationReport.class).orElseThrow(), plabs));
    return steps;
  }

  private Step start(EvacuationReport report) {
    List<Integer> young = before.regions(row -> row.state().isYoung());
    Step step =
        new Step("start", "Before", "Choose the collection set", before)
            .draw(Layer.REFERENCES)
            .fact("words used", before.usedWords())
            .say(
                "A young pause copies whatever lives in eden and the survivor space: here %s.",
                regions(young));
    if (report.dirtyCards() > 0) {
      step.say(
          "It starts from the roots and from %s, where an old object may refer to a young one.",
          count(report.dirtyCards(), "dirty card"));
    } else {
      step.say("It starts from the roots.");
    }
    return step;
  }

  private Step garbage(PlabSteps plabs) {
    List<Block> dead =
        before.blocks(
            block ->
                isYoung(block)
                    && block.look() == Look.PLAIN
                    && !forwarding.containsKey(block.address()));
    Step step =
        plabs
            .step("garbage", "Retire the last PLABs", dead)
            .say(
                "Nothing is left to copy, so the worker retires its PLABs, and their unused tails become fillers.");
    if (!dead.isEmpty()) {
      step.say("It never reached %s: garbage costs a young pause nothing.", names(dead));
    }
    return step;
  }

  private Step done(
      Picture after, EvacuationReport report, EvacuationReport twin, PlabSteps plabs) {
    boolean failed = report.failedRegions() > 0;
    Step step =
        new Step("done", "After", failed ? "Evacuation failure" : "Free the collection set", after)
            .draw(Layer.REFERENCES);
    plabs.addCounters(step);
    if (failed) {
      return step.say("Some objects found no room for a copy.")
          .say(
              "What could not move stays where it was, and that turns %s old.",
              count(report.failedRegions(), "young region"));
    }
    step.say(
        "The collection set is empty again: %s went to survivor regions and %s to old ones, and the references followed.",
        words(report.copiedWords(Destination.YOUNG)), report.copiedWords(Destination.OLD));
    if (refills(report) != refills(twin)) {
      step.say(
          "That took %s; run again without boosting, it takes %s.",
          count(refills(report), "refill"), refills(twin));
    }
    return step;
  }

  private boolean isYoung(Block block) {
    return before
        .regions()
        .get((int) block.address() / heap.scenario.regionWords())
        .state()
        .isYoung();
  }

  private static long refills(EvacuationReport report) {
    return Stream.of(Destination.values())
        .mapToLong(d -> report.plabs().of(d).plabs().refills())
        .sum();
  }
}
