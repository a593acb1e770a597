package dev.gclab.bench.explain;

import static dev.gclab.bench.cli.Text.count;
import static dev.gclab.bench.explain.Prose.words;

import dev.gclab.bench.explain.Picture.Block;
import dev.gclab.bench.explain.Picture.Row;
import dev.gclab.bench.explain.Scenario.Item;
import dev.gclab.bench.explain.Step.Layer;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.region.RegionState;
import java.util.ArrayList;
import java.util.List;

/** A heap filling up, an object at a time. */
final class AllocationStory {
  private final ScenarioHeap heap;
  private final int regionWords;
  private final List<Step> steps = new ArrayList<>();

  AllocationStory(ScenarioHeap heap) {
    this.heap = heap;
    this.regionWords = heap.scenario.regionWords();
  }

  List<Step> tell() {
    add("empty", "Regions", "An empty heap", heap.picture())
        .say(
            "The heap is one array of 8-byte words, cut into %s of %s each.",
            count(heap.scenario.regions(), "region"), words(regionWords))
        .say("An address is an index into that array.");
    heap.fill(this::allocated);
    LiveSet live = heap.heap.verify();
    add("references", "References", "Roots and references", heap.picture())
        .draw(Layer.REFERENCES)
        .say(
            "A slot holds the address of another object, and a root is such a slot outside the heap.")
        .say(
            "The roots lead to %s of the %s; whatever they do not reach is garbage.",
            live.objects(), count(heap.scenario.objects().size(), "object"));
    return steps;
  }

  private void allocated(Item item) {
    Picture now = heap.picture();
    // Until the objects are linked, the only roots are the ones that hold them for linking.
    Picture picture = new Picture(now.regions(), now.blocks(), List.of());
    Block block = picture.blocks(b -> b.name().equals(item.name())).get(0);
    int region = (int) (block.address() / regionWords);
    Step step;
    if (picture.regions().get(region).state().isHumongous()) {
      step =
          add("humongous", "Allocation", "A humongous object", picture)
              .say(
                  "%s has %s, more than half a region, so it gets %s to itself.",
                  block.name(),
                  words(block.words()),
                  count(heap.heap.space().regions().regionsFor(block.words()), "whole region"))
              .say("The rest of the last one stays unused.");
    } else if (block.address() % regionWords == 0) {
      step = claimed(block, region, picture);
    } else {
      step =
          add("bump", "Allocation", "Bump the top", picture)
              .say(
                  "%s takes the %s at the top of region %s, which moves from %s to %s.",
                  block.name(),
                  words(block.words()),
                  region,
                  block.address(),
                  block.address() + block.words())
              .say("That is all there is to allocation: a comparison and an addition.");
    }
    step.focusOn(List.of(block));
  }

  private Step claimed(Block block, int region, Picture picture) {
    List<Integer> full =
        steps.get(steps.size() - 1).heap.regions(r -> r.state() == RegionState.EDEN);
    if (full.isEmpty()) {
      return add("first", "Allocation", "The first object in eden", picture)
          .say("Region %s becomes eden, and %s goes to its bottom.", region, block.name())
          .say(
              "It has a header, which gives its shape and size, %s for references and %s of raw data.",
              count(block.slots().size(), "slot"),
              words(block.words() - block.headerWords() - block.slots().size()));
    }
    int last = full.get(full.size() - 1);
    Row row = picture.regions().get(last);
    return add("next-region", "Allocation", "On to the next region", picture)
        .say(
            "%s needs %s, and region %s has %s left.",
            block.name(), words(block.words()), last, regionWords - row.used())
        .say("A regular object never crosses a boundary, so region %s becomes eden too.", region);
  }

  private Step add(String id, String stage, String title, Picture picture) {
    Step step =
        new Step(id, stage, title, picture)
            .fact("objects", picture.blocks().size())
            .fact("words used", picture.usedWords())
            .fact("regions empty", picture.regions(r -> r.state() == RegionState.EMPTY).size());
    steps.add(step);
    return step;
  }
}
