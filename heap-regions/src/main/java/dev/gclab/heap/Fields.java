package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkArgument;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.CardTable;

/** The mutator's way into an object: bounds checks, and the write barrier. */
final class Fields {
  private final Memory memory;
  private final CardTable cards;
  private final Shapes shapes;

  Fields(HeapSpace space, Shapes shapes) {
    this.memory = space.memory();
    this.cards = space.cards();
    this.shapes = shapes;
  }

  Shape shapeOf(long object) {
    return shapes.get(Header.shape(memory.load(object)));
  }

  long length(long array) {
    long header = memory.load(array);
    Shape shape = shapeOf(array);
    return switch (shape.kind()) {
      case REFERENCE_ARRAY -> ObjectLayout.slotCount(memory, array, header);
      case WORD_ARRAY -> ObjectLayout.wordCount(memory, array, header);
      case BYTE_ARRAY -> ObjectLayout.byteCount(memory, array, header);
      case RECORD -> throw new IllegalArgumentException(shape + " is a record, not an array");
    };
  }

  /** Checks that {@code object} has {@code count} slots from {@code index}, and finds the first. */
  private long slots(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "slot", index, count, ObjectLayout.slotCount(memory, object, header));
    return ObjectLayout.firstSlot(object, header) + index;
  }

  /** The same for raw words. */
  private long words(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "raw word", index, count, ObjectLayout.wordCount(memory, object, header));
    return ObjectLayout.slotsEnd(memory, object, header) + index;
  }

  /** The same for bytes, giving a byte address. */
  long bytes(long object, long index, long count) {
    long header = memory.load(object);
    checkRange(object, "byte", index, count, ObjectLayout.byteCount(memory, object, header));
    return ObjectLayout.firstSlot(object, header) * Long.BYTES + index;
  }

  long loadSlot(long object, long index) {
    return memory.load(slot(object, index));
  }

  void storeSlot(long object, long index, long contents) {
    long slot = slot(object, index);
    memory.store(slot, contents);
    cards.remember(slot, contents);
  }

  long loadWord(long object, long index) {
    return memory.load(word(object, index));
  }

  void storeWord(long object, long index, long word) {
    memory.store(word(object, index), word);
  }

  /** Short objects first: for most accesses the header is the whole check. */
  private long slot(long object, long index) {
    return index >= 0 && index < ObjectLayout.shortSlotCount(memory.load(object))
        ? object + 1 + index
        : slots(object, index, 1);
  }

  private long word(long object, long index) {
    long header = memory.load(object);
    return index >= 0 && index < ObjectLayout.shortWordCount(header)
        ? object + 1 + ObjectLayout.shortSlotCount(header) + index
        : words(object, index, 1);
  }

  void copy(long source, long from, long target, long to, long count) {
    Shape.Kind kind = shapeOf(source).kind();
    checkArgument(
        kind != Shape.Kind.RECORD && kind == shapeOf(target).kind(),
        "%s and %s are not arrays of one kind",
        shapeOf(source),
        shapeOf(target));
    switch (kind) {
      case BYTE_ARRAY ->
          memory.copyBytes(bytes(source, from, count), bytes(target, to, count), count);
      case WORD_ARRAY -> memory.copy(words(source, from, count), words(target, to, count), count);
      default -> copySlots(slots(source, from, count), slots(target, to, count), count);
    }
  }

  private void copySlots(long from, long to, long count) {
    memory.copy(from, to, count);
    for (long slot = to; slot < to + count; slot++) {
      cards.remember(slot, memory.load(slot));
    }
  }

  private void checkRange(long object, String unit, long index, long count, long length) {
    if (index < 0 || count < 0 || index > length - count) {
      throw outOfRange(object, unit, index, count, length);
    }
  }

  private RuntimeException outOfRange(
      long object, String unit, long index, long count, long length) {
    Shape shape = shapeOf(object);
    String wanted = count == 1 ? unit + " " + index : count + " " + unit + "s from " + index;
    return new IndexOutOfBoundsException(
        "no %s in this %s: it is a %s of %s %ss"
            .formatted(wanted, shape, shape.kind(), length, unit));
  }
}
