package dev.gclab.bench.explain;

import static dev.gclab.bench.cli.Text.count;
import static dev.gclab.bench.explain.Prose.names;
import static dev.gclab.bench.explain.Prose.words;

import dev.gclab.bench.explain.Picture.Block;
import dev.gclab.bench.explain.Picture.Look;
import dev.gclab.bench.explain.Picture.Row;
import dev.gclab.bench.explain.Step.Buffer;
import dev.gclab.bench.explain.Step.Layer;
import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.evacuation.PlabTrace;
import dev.gclab.g1.evacuation.PlabTrace.Action;
import dev.gclab.g1.evacuation.PlabTrace.Event;
import dev.gclab.g1.plab.Boost;
import dev.gclab.g1.plab.Destination;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The copying in a young pause, a step for each time that the worker went to the shared regions.
 * The trace says which words it got, and the heap after the pause says what went into them.
 */
final class PlabSteps {
  private final Picture before;
  private final Picture after;
  private final Map<Long, Long> forwarding;
  private final EvacuationReport report;
  private final int regionWords;

  private final List<Step> steps = new ArrayList<>();
  private final List<Row> rows;
  private final List<Block> placed = new ArrayList<>();
  private final List<Buffer> plabs = new ArrayList<>();
  private final List<Event> refills = new ArrayList<>();
  private long wastedWords;

  PlabSteps(
      Picture before,
      Picture after,
      Map<Long, Long> forwarding,
      EvacuationReport report,
      int regionWords) {
    this.before = before;
    this.after = after;
    this.forwarding = forwarding;
    this.report = report;
    this.regionWords = regionWords;
    this.rows = new ArrayList<>(before.regions());
  }

  List<Step> tell(PlabTrace trace) {
    List<Event> events = trace.events();
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      switch (event.action()) {
        case REFILL -> refilled(event);
        case DIRECT -> copiedDirectly(event);
        case FILL ->
            retired(event, i + 1 < events.size() && events.get(i + 1).action() == Action.REFILL);
      }
    }
    return steps;
  }

  private void refilled(Event event) {
    List<Event> earlier =
        refills.stream().filter(e -> e.destination() == event.destination()).toList();
    refills.add(event);
    if (event.words() == 0) {
      step("no-room", "No room for a PLAB", List.of())
          .say(
              "The worker asks for another %s PLAB, but no region is left to cut it from.",
              kind(event));
      return;
    }
    int number = earlier.size() + 1;
    long lastSize =
        earlier.isEmpty() ? event.desiredWords() : earlier.get(number - 2).desiredWords();
    boolean doubled = event.desiredWords() > lastSize;
    plabs.add(new Buffer(number, event.address(), event.words(), false, doubled));
    List<Block> copies = claim(event);
    Step step;
    if (doubled) {
      step =
          step("double", "The PLAB doubles to " + words(event.desiredWords()), copies)
              .say(
                  "After a first fill and %s at %s, the worker takes that size for too small.",
                  count(toleratedRefills(event), "tolerated refill"), words(lastSize))
              .say("PLAB %s has room for %s.", number, names(copies));
    } else if (number == 1) {
      step =
          step("plab", "Take a first " + kind(event) + " PLAB", copies)
              .say(
                  "The worker cuts %s from %s region %s, a buffer that no other worker touches, and copies %s into it.",
                  words(event.words()), kind(event), event.address() / regionWords, names(copies))
              .say(
                  "%s.",
                  event.destination() == Destination.OLD
                      ? "Objects are promoted like this once they are old enough, or survivor space is full"
                      : "Each original’s header now forwards to its copy");
    } else {
      step =
          step("refill", "Refill: " + kind(event) + " PLAB " + number, copies)
              .say(
                  "The worker goes back to the shared region for %s, which take %s.",
                  words(event.words()), names(copies));
      boolean boosts = toleratedRefills(event) != Boost.NEVER;
      if (event.words() < event.desiredWords()) {
        step.say("It asked for %s, but the region ends here.", event.desiredWords());
      } else if (boosts && event.desiredWords() == regionWords / 2) {
        step.say(
            "It cannot double: a PLAB is at most half a region, beyond which it would be humongous.");
      } else if (boosts) {
        step.say(
            "That is refill %s at this size, with %s tolerated.",
            earlier.stream().filter(e -> e.desiredWords() == lastSize).count(),
            toleratedRefills(event));
      }
    }
    step.draw(Layer.FORWARDING);
  }

  private void copiedDirectly(Event event) {
    if (event.words() > 0) {
      List<Block> copy = claim(event);
      step("direct", "Copy outside the PLAB", copy)
          .draw(Layer.FORWARDING)
          .say("%s needs %s, more than the PLAB has left.", names(copy), words(event.words()))
          .say(
              "A new PLAB would be too small or would waste too much of this one, so the copy goes straight into the region.");
    }
  }

  /** Only the first retirement gets a step of its own. */
  private void retired(Event event, boolean forRefill) {
    boolean first = wastedWords == 0;
    wastedWords += event.words();
    placed.addAll(after.blocks(block -> block.address() == event.address()));
    plabs.replaceAll(
        p ->
            p.address() + p.words() == event.address() + event.words()
                ? new Buffer(p.number(), p.address(), p.words(), true, p.doubled())
                : p);
    if (first && forRefill) {
      step("retire", "Retire the PLAB", List.of())
          .say(
              "The next object does not fit, and little is left, so the worker gives this PLAB up.")
          .say(
              "A filler covers its last %s, so that the region can still be walked.",
              words(event.words()))
          .focus
          .add(event.address());
    }
  }

  /** Shows the words of {@code event} as taken, and returns the copies that went there. */
  private List<Block> claim(Event event) {
    int region = (int) (event.address() / regionWords);
    long used = event.address() % regionWords + event.words();
    rows.set(region, new Row(after.regions().get(region).state(), used, 0, null));
    List<Block> copies =
        after.blocks(b -> b.look() == Look.PLAIN && b.isWithin(event.address(), event.words()));
    copies.forEach(copy -> placed.add(copy.as(Look.LIVE)));
    return copies;
  }

  /** Adds a step that shows the copying so far. Originals in {@code focus} are garbage. */
  Step step(String id, String title, List<Block> focus) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : before.blocks()) {
      long copy = forwarding.getOrDefault(block.address(), Block.NOWHERE);
      if (placed.stream().anyMatch(b -> b.address() == copy)) {
        blocks.add(block.as(Look.FORWARDED, copy));
      } else {
        blocks.add(focus.contains(block) ? block.as(Look.DEAD) : block);
      }
    }
    blocks.addAll(placed);
    Step step = new Step(id, "Evacuate", title, new Picture(List.copyOf(rows), blocks, List.of()));
    step.focusOn(focus.stream().filter(block -> !before.blocks().contains(block)).toList());
    addCounters(step);
    steps.add(step);
    return step;
  }

  void addCounters(Step step) {
    step.plabs = List.copyOf(plabs);
    step.fact("refills", refills.size())
        .fact(
            "words a PLAB", refills.isEmpty() ? 0 : refills.get(refills.size() - 1).desiredWords())
        .fact("words lost in tails", wastedWords);
  }

  private long toleratedRefills(Event event) {
    return report.plabs().of(event.destination()).boosts().get(0).toleratedRefills();
  }

  private static String kind(Event event) {
    return event.destination() == Destination.YOUNG ? "survivor" : "old";
  }
}
