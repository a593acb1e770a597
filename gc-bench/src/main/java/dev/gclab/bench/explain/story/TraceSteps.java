package dev.gclab.bench.explain.story;

import static dev.gclab.bench.explain.story.Prose.capital;
import static dev.gclab.bench.explain.story.Prose.slot;
import static dev.gclab.bench.explain.story.Prose.words;

import dev.gclab.bench.explain.picture.Block;
import dev.gclab.bench.explain.picture.Block.Look;
import dev.gclab.bench.explain.picture.Picture;
import dev.gclab.bench.explain.picture.Step;
import dev.gclab.bench.explain.picture.Step.Layer;
import dev.gclab.bench.explain.watch.Event.Copied;
import dev.gclab.bench.explain.watch.Event.Forwarded;
import dev.gclab.bench.explain.watch.Event.LostRace;
import dev.gclab.bench.explain.watch.Event.Marked;
import dev.gclab.bench.explain.watch.Event.Passed;
import dev.gclab.bench.explain.watch.Event.Queued;
import dev.gclab.bench.explain.watch.Event.Source;
import dev.gclab.bench.explain.watch.Event.Stayed;
import dev.gclab.bench.explain.watch.Event.Stole;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of a trace, be it one that marks or one that copies. */
final class TraceSteps {
  private TraceSteps() {}

  static Step marked(Marked e, Picture heap, String actor) {
    Block object = e.object();
    Step step = new Step("shade", "Mark " + object.label(), heap).focusOn(List.of(object));
    because(e.via(), object, step).say("%s marks %s.", capital(actor), object.label());
    return finishes(e.via(), colour(object, step));
  }

  static Step passed(Passed e, Picture heap, String actor) {
    Source slot = e.via();
    Step step = EventStory.at(slot, new Step("read", "Read " + slot(slot), heap));
    Optional<Block> found = heap.at(slot.target()).filter(block -> !block.name().isEmpty());
    if (found.isEmpty()) {
      step.say(
          "%s reads %s, but no object starts at %s.", capital(actor), slot(slot), slot.target());
    } else {
      String state =
          switch (found.get().look()) {
            case GREY, BLACK, LIVE -> "has been reached already";
            case FORWARDED -> "has a copy already";
            case WHITE -> "stays white for now";
            case PLAIN -> "this pause does not collect";
            default -> "is no longer in use";
          };
      step.focusOn(List.of(found.get()))
          .say(
              "%s reads %s, and finds %s, which %s.",
              capital(actor), slot(slot), found.get().label(), state);
    }
    return finishes(slot, step);
  }

  static Step queued(Queued e, Picture heap, String actor) {
    return new Step("card", "Scan " + e.object().label(), heap)
        .focusOn(List.of(e.object()))
        .say(
            "%s puts the slots of %s on the work list, without copying it.",
            capital(actor), e.object().label());
  }

  static Step stole(Stole e, Picture heap, String actor) {
    return EventStory.at(e.slot(), new Step("steal", capital(actor) + " steals", heap))
        .say("Worker %s has offered some of its work list to the others.", e.victim())
        .say("%s had run out of work, and has stolen %s.", capital(actor), slot(e.slot()));
  }

  static Step copied(Copied e, Picture heap, String actor) {
    Block object = e.object();
    Step step = new Step("copy", "Copy " + object.label(), heap).focusOn(List.of(e.copy(), object));
    because(e.via(), object, step)
        .say(
            "%s copies %s, %s, from %s to %s.",
            capital(actor),
            object.label(),
            words(object.words()),
            object.address(),
            e.copy().address());
    if (e.copy().copy() > 1) {
      return step.say("That makes two copies, and only one can stay.");
    }
    return colour(e.copy(), step);
  }

  static Step forwarded(Forwarded e, Picture heap, String actor) {
    return new Step("forward", "Forward " + e.object().label(), heap)
        .draw(Layer.FORWARDING)
        .focusOn(List.of(e.object(), e.copy()))
        .say(
            "%s %swrites a forwarding pointer to %s into the header of %s.",
            capital(actor),
            e.atomically() ? "atomically " : "",
            e.copy().address(),
            e.object().label())
        .say("Whoever comes by later finds %s, and makes no other copy.", e.copy().label());
  }

  static Step stayed(Stayed e, Picture heap, String actor) {
    Step step = new Step("stay", e.object().label() + " stays", heap).focusOn(List.of(e.object()));
    because(e.via(), e.object(), step)
        .say(
            "%s makes no copy of %s, and forwards it to itself.",
            capital(actor), e.object().label());
    return colour(e.object(), step);
  }

  static Step lostRace(LostRace e, Picture heap, String actor) {
    return new Step("race", capital(actor) + " loses the race", heap)
        .draw(Layer.FORWARDING)
        .focusOn(List.of(e.copy(), e.object()))
        .focusOn(heap.at(e.winner()).stream().toList())
        .say(
            "%s tries to forward %s to %s, but finds %s in the header already.",
            capital(actor), e.object().label(), e.copy().address(), e.winner())
        .say("It gives up %s, and goes on with the winner’s address.", e.copy().label());
  }

  /** Says what led to an object, if that is known. */
  private static Step because(@Nullable Source via, Block object, Step step) {
    if (via != null) {
      return EventStory.at(via, step).say("%s refers to %s.", capital(slot(via)), object.label());
    }
    for (Block ephemeron : step.heap.blocks(b -> b.weakSlots() == 2 && isReached(b))) {
      Optional<Block> key = step.heap.at(ephemeron.slots().get(0));
      if (ephemeron.slots().get(1) == object.address()
          && key.isPresent()
          && key.get().look() != Look.WHITE) {
        return step.focusOn(List.of(ephemeron, key.get()))
            .say(
                "%s is the value of the ephemeron %s, whose key %s lives.",
                object.label(), ephemeron.label(), key.get().label());
      }
    }
    return step;
  }

  private static boolean isReached(Block block) {
    return block.look() == Look.GREY || block.look() == Look.BLACK;
  }

  private static Step colour(Block object, Step step) {
    Look look = step.heap.at(object.address()).map(Block::look).orElse(Look.PLAIN);
    if (look == Look.GREY) {
      step.say(
          "%s is grey, and stays on the work list until its references have been followed.",
          object.label());
    } else if (look == Look.BLACK) {
      String kind = object.weakSlots() > 0 ? "strong " : "";
      step.say("%s has no %sreference to follow, so it is black at once.", object.label(), kind);
    }
    return step;
  }

  /** Says so if this slot was the last that its holder had to be read. */
  static Step finishes(@Nullable Source slot, Step step) {
    Block holder = slot == null ? null : slot.holder();
    boolean strong = slot != null && holder != null && slot.index() >= holder.weakSlots();
    if (holder != null
        && strong
        && step.heap.at(holder.address()).filter(b -> b.look() == Look.BLACK).isPresent()) {
      step.say("All references of %s have been read, so it is black.", holder.label());
    }
    return step;
  }
}
