package dev.gclab.bench.explain.story;

import static dev.gclab.bench.cli.Text.count;
import static dev.gclab.bench.explain.story.Prose.names;
import static dev.gclab.bench.explain.story.Prose.regions;
import static dev.gclab.bench.explain.story.Prose.words;

import dev.gclab.bench.explain.picture.Block;
import dev.gclab.bench.explain.picture.Block.Look;
import dev.gclab.bench.explain.picture.Picture;
import dev.gclab.bench.explain.picture.Step;
import dev.gclab.bench.explain.picture.Step.Layer;
import dev.gclab.bench.explain.scenario.Scenario;
import dev.gclab.bench.explain.watch.Event.Moved;
import dev.gclab.bench.explain.watch.Event.PhaseEnded;
import dev.gclab.bench.explain.watch.Event.Rewrote;
import dev.gclab.bench.explain.watch.Event.Skipped;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.region.RegionState;
import dev.gclab.markcompact.CompactionReport;
import dev.gclab.markcompact.Phases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The four phases of our mark-compact. */
final class FullPauseStory {
  private static final String MARK = "1 Mark";
  private static final String ADDRESSES = "2 Calculate addresses";
  private static final String ADJUST = "3 Adjust pointers";
  private static final String COPY = "4 Copy objects";

  private final Reel reel;
  private final Scenario scenario;

  FullPauseStory(Reel reel, Scenario scenario) {
    this.reel = reel;
    this.scenario = scenario;
  }

  /** {@code twin} is the same pause without the upstream changes, if that was run. */
  void tell(Pause pause, @Nullable Pause twin) {
    PhaseStory.start(reel);
    marked(endOf(Phases.MARK));
    if (scenario.full().immediateTrash()) {
      trashed(endOf(Phases.IMMEDIATE_TRASH));
    }
    skipped(reel.find(0, Skipped.class::isInstance) + 1);
    planned(endOf(Phases.CALCULATE_ADDRESSES));
    adjusted(endOf(Phases.ADJUST_POINTERS));
    slid(endOf(Phases.REGULAR_OBJECTS));
    movedHumongous(endOf(Phases.HUMONGOUS_OBJECTS));
    done(pause, twin);
    reel.steps.forEach(Reel::countSpace);
  }

  private int endOf(Phase phase) {
    return reel.find(reel.position(), e -> e instanceof PhaseEnded end && end.phase().equals(phase))
        + 1;
  }

  private void marked(int end) {
    Picture picture =
        reel.pictureAfter(end)
            .judged(
                b ->
                    b.look().isObject() ? b.as(b.look() == Look.BLACK ? Look.LIVE : Look.DEAD) : b);
    List<Block> live = picture.blocks(Look.LIVE);
    List<Block> dead = picture.blocks(Look.DEAD);
    Step step =
        reel.cut(end, "mark", MARK, "Mark what is reachable", picture)
            .draw(Layer.REFERENCES)
            .say(
                "Following references from the roots, marking sets the bits of each live object’s first and last word.")
            .say(
                "It finds %s, and %s.",
                count(live.size(), "object"),
                dead.isEmpty() ? "there is no garbage" : "never touches " + names(dead));
    if (live.stream().anyMatch(block -> block.words() == 1)) {
      step.say("An object of one word has a single bit.");
    }
    PhaseStory.sayCleared(step, reel.events(Rewrote.class, 0, end));

    List<Integer> lifeless = picture.regions(row -> row.used() > 0 && row.live() == 0);
    reel.cut(
            end,
            "liveness",
            MARK,
            "Count each region’s live words",
            picture.stamped("nothing lives", lifeless::contains))
        .draw(Layer.LIVENESS)
        .focusOnRegions(lifeless)
        .fact("words live", live.stream().mapToLong(Block::words).sum())
        .say("On the way, marking adds each object’s size to its region’s liveness.")
        .say(
            "%s.",
            lifeless.isEmpty()
                ? "Something lives in every region that is in use"
                : "The count stays at zero in " + regions(lifeless));
  }

  private void trashed(int end) {
    Picture picture = reel.pictureAfter(end);
    List<Integer> trash = picture.regions(row -> row.is(RegionState.TRASH));
    Step step =
        reel.cut(
                end,
                "trash",
                ADDRESSES,
                "Reclaim the immediate trash",
                picture.stamped("reclaimed", trash::contains))
            .draw(Layer.LIVENESS)
            .focusOnRegions(trash)
            .say("A region where nothing lives is free at once, without a look at its objects.");
    if (trash.isEmpty()) {
      step.say("This heap has none.");
    } else {
      step.say(
          "Reclaiming %s frees %s before anything has moved.",
          regions(trash),
          words(trash.stream().mapToLong(i -> picture.regions().get(i).used()).sum()));
    }
  }

  private void skipped(int end) {
    List<Integer> skipped = ((Skipped) reel.moments.get(end - 1).event()).regions();
    Step step =
        reel.cut(
                end,
                "skip",
                ADDRESSES,
                "Skip the dead regions",
                reel.pictureAfter(end).stamped("skipped", skipped::contains))
            .draw(Layer.LIVENESS)
            .focusOnRegions(skipped);
    if (!scenario.full().deadRegionShortcut()) {
      step.say(
          "The dead-region shortcut is off, so the pause goes through every region’s mark bits.");
    } else if (skipped.isEmpty()) {
      step.say(
          "Something lives in every region, so there is none whose mark bits could be skipped.");
    } else {
      step.say(
          "Where nothing lives there are no mark bits to find or to clear, so the pause skips the bitmap of %s.",
          regions(skipped));
    }
    if (step.heap.blocks(Look.LIVE).stream().anyMatch(block -> !isHumongous(block))) {
      step.say("Each pair of bits has told a regular object’s size, and only the first stays set.");
    }
  }

  private void planned(int end) {
    Picture picture = reel.pictureAfter(end);
    List<Block> down = picture.blocks(block -> block.moves() && !isHumongous(block));
    List<Block> up = picture.blocks(block -> block.moves() && isHumongous(block));
    Step step = reel.cut(end, "addresses", ADDRESSES, "Give each object its new address", picture);
    if (!down.isEmpty()) {
      Block example = down.get(down.size() - 1);
      step.focusOn(List.of(example))
          .say(
              "Regular objects keep their order and close the gaps; those that start in one cell of 64 words stay together.")
          .say(
              "So %s will go from %s to %s.",
              example.label(), example.address(), example.movesTo());
    }
    if (!up.isEmpty()) {
      step.focusOn(List.of(up.get(0)))
          .say(
              "Humongous objects go up, so that the empty regions join: %s from %s to %s.",
              up.get(0).label(), up.get(0).address(), up.get(0).movesTo());
    }
    if (down.isEmpty() && up.isEmpty()) {
      step.say(
          "%s.",
          picture.blocks(Look.LIVE).isEmpty()
              ? "Nothing lives, so nothing needs an address"
              : "Here each live object stays where it is");
    } else {
      step.say("Nothing moves yet.");
    }
  }

  private void adjusted(int end) {
    List<Rewrote> changes = reel.events(Rewrote.class, reel.position(), end);
    Step step =
        reel.cut(end, "adjust", ADJUST, "Rewrite the references", reel.pictureAfter(end))
            .draw(Layer.REFERENCES);
    if (changes.isEmpty()) {
      step.say("No object will move, so no reference changes.");
    } else {
      changes.forEach(change -> step.focusOnSlot(change.slot().slot()));
      step.say(
              "Each root, and each slot of a live object, now holds the address where its target will be.")
          .say(
              "That changes %s. Until the objects follow, the heap is unusable.",
              count(changes.size(), "reference"));
    }
  }

  private void slid(int end) {
    List<Block> moved = moved(end);
    Step step =
        reel.cut(end, "slide", COPY, "Slide the objects", reel.pictureAfter(end))
            .draw(Layer.REFERENCES)
            .focusOn(moved);
    if (moved.isEmpty()) {
      step.say("No regular object has to move.");
    } else {
      step.say(
              "Lowest first, so that nothing is overwritten too early, the collector copies %s.",
              names(moved))
          .say("Each lands where its references already point.");
    }
  }

  private void movedHumongous(int end) {
    List<Block> moved = moved(end);
    if (!moved.isEmpty()) {
      reel.cut(end, "humongous", COPY, "Move the humongous objects", reel.pictureAfter(end))
          .draw(Layer.REFERENCES)
          .focusOn(moved)
          .say("Humongous objects go up, so that the empty regions join: here %s.", names(moved));
    }
  }

  private List<Block> moved(int end) {
    return Reel.now(
        reel.pictureAfter(end),
        reel.events(Moved.class, reel.position(), end).stream().map(Moved::object).toList());
  }

  private void done(Pause pause, @Nullable Pause twin) {
    CompactionReport report = pause.report(CompactionReport.class).orElseThrow();
    Step step =
        reel.done("The program goes on")
            .fact("words moved", report.wordsMoved())
            .say(
                "With the mark bits cleared and the tops reset, %s of %s remain in use, and none is young.",
                reel.episode.after().usedWords(), words(reel.episode.before().usedWords()));
    long twinWalked =
        twin == null ? 0 : twin.report(CompactionReport.class).orElseThrow().regionsWalked();
    if (report.regionsWalked() < twinWalked) {
      step.say(
          "The pause walked the bitmaps of %s; run again without the shortcuts, it walks %s.",
          count(report.regionsWalked(), "region"), twinWalked);
    }
  }

  private boolean isHumongous(Block block) {
    return block.words() > scenario.regionWords() / 2;
  }
}
