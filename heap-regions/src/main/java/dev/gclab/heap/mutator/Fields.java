package dev.gclab.heap.mutator;

import dev.gclab.heap.collector.Collector.Barrier;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.roots.RootArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way into any object, given its address: bounds checks, and the barriers. */
public final class Fields {
  private final Epoch epoch;
  private final Memory memory;
  private final CardTable cards;
  private final @Nullable Barrier barrier;
  private final List<String> shapeNames;

  Fields(Epoch epoch, HeapSpace space, @Nullable Barrier barrier, List<String> shapeNames) {
    this.epoch = epoch;
    this.memory = space.memory();
    this.cards = space.cards();
    this.barrier = barrier;
    this.shapeNames = shapeNames;
  }

  public Memory memory() {
    return memory;
  }

  /**
   * Turns a filler into an object. It stays a filler of the same size until the header is written.
   */
  void format(long object, long header, long size, long slots) {
    memory.fill(ObjectLayout.firstSlot(object, header), object + size, 0);
    ObjectLayout.format(memory, object, header, size, slots);
  }

  /** Does that, tells the barrier, and stores the first slots. */
  void initialize(long object, long header, long size, long slots, RootArray values) {
    format(object, header, size, slots);
    if (barrier != null) {
      epoch.guard(() -> barrier.onAllocate(object));
    }
    for (int i = 0; i < values.size(); i++) {
      storeSlot(object, i, values.get(i));
    }
  }

  long loadSlot(long object, long index) {
    long contents = memory.load(slots(object, index, 1));
    return index < Header.weakSlots(memory.load(object)) ? loadedWeakly(contents) : contents;
  }

  /** Tells the collector that the program holds again what only a weak slot or root led to. */
  public long loadedWeakly(long contents) {
    if (barrier != null && Slot.isReference(contents)) {
      epoch.guard(() -> barrier.onWeakLoad(Slot.address(contents)));
    }
    return contents;
  }

  void storeSlot(long object, long index, long contents) {
    store(object, slots(object, index, 1), contents);
  }

  /** The card comes first: a dirty card without its store is harmless, and the reverse is not. */
  private void store(long object, long slot, long contents) {
    cards.remember(slot, contents);
    if (barrier != null) {
      // If the barrier has heard of a store, that store must happen.
      epoch.guard(
          () -> {
            barrier.onStore(object, slot, memory.load(slot), contents);
            memory.store(slot, contents);
          });
    } else {
      memory.store(slot, contents);
    }
  }

  /** Copies elements between two arrays of one kind. */
  public void copy(long source, long from, long target, long to, long count, boolean ofSlots) {
    if (ofSlots) {
      copySlots(slots(source, from, count), target, slots(target, to, count), count);
    } else if (Header.hasBytes(memory.load(source))) {
      memory.copyBytes(bytes(source, from, count), bytes(target, to, count), count);
    } else {
      memory.copy(words(source, from, count), words(target, to, count), count);
    }
  }

  private void copySlots(long from, long target, long to, long count) {
    if (barrier == null) {
      for (long i = 0; i < count; i++) {
        cards.remember(to + i, memory.load(from + i));
      }
      memory.copy(from, to, count);
    } else {
      for (long done = 0; done < count; done++) {
        // Copying up starts at the far end, so that no slot is overwritten before it is read.
        long i = to > from ? count - 1 - done : done;
        store(target, to + i, memory.load(from + i));
      }
    }
  }

  /** Returns the number of elements in an array of any kind. */
  public long length(long array) {
    long header = memory.load(array);
    return Header.hasBytes(header)
        ? ObjectLayout.byteCount(memory, array, header)
        : array + ObjectLayout.size(memory, array, header) - ObjectLayout.firstSlot(array, header);
  }

  /** Checks that {@code object} has {@code count} slots from {@code index}, and finds the first. */
  private long slots(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "slot", index, count, ObjectLayout.slotCount(memory, object, header));
    return ObjectLayout.firstSlot(object, header) + index;
  }

  /** The same for raw words. */
  long words(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "raw word", index, count, ObjectLayout.wordCount(memory, object, header));
    return ObjectLayout.slotsEnd(memory, object, header) + index;
  }

  /** The same for bytes, giving a byte address. */
  public long bytes(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "byte", index, count, ObjectLayout.byteCount(memory, object, header));
    return ObjectLayout.firstSlot(object, header) * Long.BYTES + index;
  }

  private void checkRange(long object, String unit, long index, long count, long length) {
    if (index < 0 || count < 0 || index > length - count) {
      throw outOfRange(object, unit, index, count, length);
    }
  }

  private RuntimeException outOfRange(
      long object, String unit, long index, long count, long length) {
    String wanted = count == 1 ? unit + " " + index : count + " " + unit + "s from " + index;
    String shape = shapeNames.get(Header.shape(memory.load(object)));
    return new IndexOutOfBoundsException(
        "no " + wanted + " in this " + shape + ": it has " + length + " " + unit + "s");
  }
}
