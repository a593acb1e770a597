package dev.gclab.heap.verify;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Where objects start, learned by walking every region and checking it on the way. */
final class ObjectStarts {
  private final HeapSpace space;
  private final Memory memory;
  private final Regions regions;
  private final List<String> shapeNames;
  private final BitSet starts = new BitSet();

  ObjectStarts(HeapSpace space, List<String> shapeNames) throws Fault {
    this.space = space;
    this.memory = space.memory();
    this.regions = space.regions();
    this.shapeNames = shapeNames;
    for (int index = 0; index < regions.count(); ) {
      index += walk(regions.get(index));
    }
  }

  /** Returns the first object at or after {@code address} that is not a filler, or -1. */
  int nextObject(int address) {
    int object = starts.nextSetBit(address);
    while (object >= 0 && Header.isFiller(memory.load(object))) {
      object = starts.nextSetBit(object + 1);
    }
    return object;
  }

  /** Says what is wrong with a slot's contents, if anything. */
  Optional<String> faultIn(long slot) {
    if (slot == Slot.NULL || Slot.isSmi(slot)) {
      return Optional.empty();
    }
    long address = Slot.address(slot);
    if (slot != Slot.reference(address) || address >= memory.size()) {
      return Optional.of("holds 0x" + Long.toHexString(slot) + ", which is not a value");
    }
    if (!starts.get((int) address) || Header.isFiller(memory.load(address))) {
      return Optional.of(
          "refers to "
              + address
              + " in "
              + regions.containing(address)
              + ", where no object starts");
    }

    return Optional.empty();
  }

  String describe(long object) {
    return shapeNames.get(Header.shape(memory.load(object))) + "@" + object;
  }

  /** Returns how many regions it walked. */
  private int walk(Region region) throws Fault {
    switch (region.state()) {
      case EMPTY -> {
        if (region.usedWords() != 0) {
          throw new Fault("%s has %d words in use", region, region.usedWords());
        }
      }
      case EDEN, SURVIVOR, OLD -> walkRegular(region);
      case HUMONGOUS_START -> {
        return walkHumongous(region);
      }
      case HUMONGOUS_CONTINUATION -> throw new Fault("%s continues no object", region);
      case TRASH -> throw new Fault("%s was not recycled", region);
    }
    return 1;
  }

  private void walkRegular(Region region) throws Fault {
    for (long object = region.bottom(); object < region.top(); ) {
      long size = enter(object, region.top());
      if (regions.isHumongous(size) && !Header.isFiller(memory.load(object))) {
        throw new Fault("%s is humongous but lies in %s", describe(object), region);
      }
      object += size;
    }
  }

  private int walkHumongous(Region start) throws Fault {
    long end = start.bottom() + enter(start.bottom(), memory.size());
    int count = regions.regionsFor(end - start.bottom());
    for (int i = 0; i < count; i++) {
      Region region = regions.get(start.index() + i);
      if (region.top() != Math.min(end, region.end())
          || (i > 0 && region.state() != RegionState.HUMONGOUS_CONTINUATION)) {
        throw new Fault("%s does not match the humongous %s", region, describe(start.bottom()));
      }
    }

    return count;
  }

  /** Checks the header at {@code object}, notes the start, and returns the size. */
  private long enter(long object, long limit) throws Fault {
    long header = memory.load(object);
    boolean sound =
        !Header.isForwarded(header)
            && Header.shape(header) < shapeNames.size()
            && ObjectLayout.firstSlot(object, header) <= limit
            && (Header.shortSize(header) != 0
                || (int) memory.load(object + 1) > Header.MAX_SHORT_SIZE);
    long end = sound ? object + ObjectLayout.size(memory, object, header) : object;
    if (!sound || end > limit || end < ObjectLayout.slotsEnd(memory, object, header)) {
      throw new Fault(
          "%s cannot be walked: 0x%x at %d is no object's header",
          regions.containing(object), header, object);
    }
    starts.set((int) object);
    return end - object;
  }

  void checkBlockOffsets() throws Fault {
    for (Region region : regions) {
      if (region.state() == RegionState.OLD) {
        checkBlockOffsets(region.bottom(), region.top());
      } else if (region.state() == RegionState.HUMONGOUS_START) {
        checkBlockOffsets(region.bottom(), region.bottom() + space.sizeOf(region.bottom()));
      }
    }
  }

  private void checkBlockOffsets(long bottom, long top) throws Fault {
    for (long card = bottom; card < top; card += CardTable.CARD_WORDS) {
      long start = space.blockOffsets().blockStart(card);
      if (start < bottom || start > card || !starts.get((int) start)) {
        throw new Fault(
            "the block offset of the card at %d in %s is %d, where no block starts",
            card, regions.containing(card), start);
      }
    }
  }
}
