package dev.gclab.bench.explain;

import dev.gclab.bench.explain.Picture.Block;
import dev.gclab.bench.explain.Picture.Look;
import dev.gclab.bench.explain.Picture.Row;
import dev.gclab.bench.explain.Scenario.Item;
import dev.gclab.bench.explain.Scenario.Show;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A scenario in a real heap, which it reads back word by word. Each object has a shape of its own,
 * so its header names it wherever it moves.
 */
final class ScenarioHeap implements AutoCloseable {
  final Scenario scenario;
  final Heap heap;

  ScenarioHeap(Scenario scenario) {
    long regionBytes = (long) scenario.regionWords() * Long.BYTES;
    long bytes = regionBytes * scenario.regions();
    this.scenario = scenario;
    this.heap =
        Heap.builder(bytes)
            .regionBytes(regionBytes)
            .youngBytes(bytes)
            .workers(1)
            .verify(true)
            .collector(scenario.full())
            .collector(scenario.young())
            .build();
  }

  /** Returns the slots and raw words of an object of the given size. */
  static int fieldsIn(int words) {
    return ObjectLayout.sizeFor(words - 1) == words ? words - 1 : words - 2;
  }

  void fill() {
    fill(item -> {});
  }

  /** Allocates the objects, old ones first, then links them and sets the roots. */
  void fill(Consumer<Item> afterAllocation) {
    List<Item> items = scenario.objects();
    try (RootStack all = heap.newRootStack()) {
      items.forEach(item -> all.push(Values.NULL));
      if (items.stream().anyMatch(Item::old)) {
        allocate(/* old= */ true, all, afterAllocation);
        heap.collect(); // After a full pause everything is old.
      }
      allocate(/* old= */ false, all, afterAllocation);
      for (int index = 0; index < items.size(); index++) {
        int slot = 0;
        for (int target : items.get(index).refs()) {
          heap.setSlot(all.get(index), slot++, target == Item.NULL ? Values.NULL : all.get(target));
        }
      }
      RootStack roots = heap.newRootStack();
      scenario.roots().forEach(root -> roots.push(all.get(root)));
    }
  }

  private void allocate(boolean old, RootStack all, Consumer<Item> afterAllocation) {
    for (int index = 0; index < all.size(); index++) {
      Item item = scenario.objects().get(index);
      if (item.old() == old) {
        all.set(index, allocate(item));
        afterAllocation.accept(item);
      }
    }
  }

  private long allocate(Item item) {
    int slots = item.refs().size();
    Shape shape = heap.shapes().record(item.name(), slots, fieldsIn(item.words()) - slots);
    try (NoPauseScope scope = heap.forbidPauses()) {
      return heap.allocate(shape);
    } catch (HeapExhaustedException e) {
      throw item.place()
          .mistake(
              "%s does not fit in the heap; raise \"regions\" from %s, or use smaller objects"
                  .formatted(Place.quote(item.name()), scenario.regions()));
    }
  }

  Pause pause() {
    return scenario.show() == Show.YOUNG ? heap.collectYoung() : heap.collect();
  }

  /** Returns the heap as it is now. It must be walkable. */
  Picture picture() {
    List<Block> blocks = new ArrayList<>();
    HeapSpace space = heap.space();
    for (Region region : space.regions()) {
      space.forEachObject(region, object -> blocks.add(blockAt(object)));
    }
    return picture(blocks);
  }

  /** Returns the regions and the roots as they are now, with the given blocks. */
  Picture picture(List<Block> blocks) {
    List<Row> rows = new ArrayList<>();
    for (Region region : heap.space().regions()) {
      rows.add(new Row(region.state(), region.usedWords(), region.liveWords(), null));
    }
    List<Long> roots = new ArrayList<>();
    heap.space()
        .roots()
        .strong()
        .update(
            object -> {
              roots.add(object);
              return object;
            });
    return new Picture(rows, blocks, roots);
  }

  /** Reads the object at {@code object}, which is not forwarded. */
  Block blockAt(long object) {
    HeapSpace space = heap.space();
    long header = headerAt(object);
    List<Long> slots = new ArrayList<>();
    space.forEachSlot(
        object,
        slot -> {
          long contents = space.memory().load(slot);
          slots.add(Slot.isReference(contents) ? Slot.address(contents) : Block.NOWHERE);
        });
    boolean filler = Header.isFiller(header);
    return new Block(
        filler ? "" : heap.shapes().get(Header.shape(header)).name(),
        object,
        space.sizeOf(object),
        ObjectLayout.firstSlot(object, header) - object,
        slots,
        Header.age(header),
        filler ? Look.FILLER : Look.PLAIN,
        Block.NOWHERE);
  }

  long headerAt(long object) {
    return heap.space().memory().load(object);
  }

  @Override
  public void close() {
    heap.close();
  }
}
