package dev.gclab.heap.collector;

import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.BlockOffsetTable;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.heap.work.Workers;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/**
 * A heap as its collectors see it: raw and unchecked.
 *
 * @param memory the words
 * @param regions what they are used for
 * @param cards where old objects may refer to young ones
 * @param blockOffsets where objects start in old regions
 * @param roots the references from outside
 * @param workers the threads of a pause
 * @param youngRegions how many regions eden and the survivors should take together
 */
public record HeapSpace(
    Memory memory,
    Regions regions,
    CardTable cards,
    BlockOffsetTable blockOffsets,
    Roots roots,
    Workers workers,
    int youngRegions) {

  /** Returns the size in words of the object at {@code object}, which is not forwarded. */
  public long sizeOf(long object) {
    return ObjectLayout.size(memory, object, memory.load(object));
  }

  /** Returns whether the object at {@code object} only fills a gap. */
  public boolean isFiller(long object) {
    return Header.isFiller(memory.load(object));
  }

  /**
   * Visits each object that starts in {@code region}, dead ones and fillers included. None may be
   * forwarded to a copy.
   */
  public void forEachObject(Region region, LongConsumer visitor) {
    if (region.state().isRegular() || region.state() == RegionState.HUMONGOUS_START) {
      for (long object = region.bottom(); object < region.top(); ) {
        long header = memory.load(object);
        ObjectLayout.checkNotForwarded(object, header);
        long next = object + ObjectLayout.size(memory, object, header);
        visitor.accept(object);
        object = next;
      }
    }
  }

  /** Visits the address of each slot of the object at {@code object}. */
  public void forEachSlot(long object, LongConsumer visitor) {
    long header = memory.load(object);
    long end = ObjectLayout.slotsEnd(memory, object, header);
    for (long slot = ObjectLayout.firstSlot(object, header); slot < end; slot++) {
      visitor.accept(slot);
    }
  }

  /**
   * Does for one slot what a {@linkplain Roots.Pass pass} does for each root: if it refers to an
   * object, makes it refer to the address that {@code visitor} returns for that object.
   */
  public void updateSlot(long slot, LongUnaryOperator visitor) {
    Slot.update(memory, slot, visitor);
  }

  /** Records the block offsets of the objects that start in {@code region}, by walking it. */
  public void rebuildBlockOffsets(Region region) {
    forEachObject(region, object -> blockOffsets.record(object, object + sizeOf(object)));
  }
}
