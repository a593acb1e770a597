package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.gclab.heap.Allocator.NONE;

import dev.gclab.heap.Shape.Kind;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.roots.RootArray;

/** Turns free words into objects of a shape, as V8's {@code Factory} does. Returns addresses. */
final class Factory {
  /** Longer than any heap, and short enough that no size overflows. */
  private static final long ABSURD_LENGTH = 1L << 56;

  private final Memory memory;
  private final Epoch epoch;
  private final Shapes shapes;
  private final Fields fields;
  private final Allocator allocator;
  private final Fallbacks fallbacks;

  /** Roots for the initial values of the record that a pause is making room for. */
  private final RootArray pending;

  Factory(
      Memory memory,
      Epoch epoch,
      Shapes shapes,
      Fields fields,
      Allocator allocator,
      Fallbacks fallbacks,
      RootArray pending) {
    this.memory = memory;
    this.epoch = epoch;
    this.shapes = shapes;
    this.fields = fields;
    this.allocator = allocator;
    this.fallbacks = fallbacks;
    this.pending = pending;
  }

  long record(Shape shape) {
    long object = tryShortRecord(shape, 0);
    return object != NONE ? object : recordSlowly(shape);
  }

  long record(Shape shape, long first, long second) {
    long firstSlot = epoch.toSlot(first);
    long secondSlot = epoch.toSlot(second);
    long object = tryShortRecord(shape, 2);
    if (object == NONE) {
      return recordSlowly(shape, first, second);
    }
    memory.store(object + 1, firstSlot);
    memory.store(object + 2, secondSlot);
    return object;
  }

  long record(Shape shape, long[] values) {
    for (long value : values) {
      epoch.toSlot(value); // A refused call must allocate nothing.
    }
    long object = tryShortRecord(shape, values.length);
    if (object == NONE) {
      return recordSlowly(shape, values);
    }
    for (int i = 0; i < values.length; i++) {
      memory.store(object + 1 + i, epoch.toSlot(values[i]));
    }
    return object;
  }

  /** The fast path. What is fresh from eden needs neither roots nor the write barrier. */
  private long tryShortRecord(Shape shape, int values) {
    boolean suits = shape.owner == shapes && values <= shape.shortSlots;
    long object = suits ? allocator.bump(shape.size) : NONE;
    if (object != NONE) {
      memory.store(object, shape.header);
    }
    return object;
  }

  private long recordSlowly(Shape shape, long... values) {
    checkRecord(shape, values.length);
    epoch.checkUsable();
    try {
      for (long value : values) {
        pending.add(epoch.toSlot(value));
      }
      long object = object(shape.header, shape.size, shape.slots());
      for (int i = 0; i < values.length; i++) {
        fields.storeSlot(object, i, pending.get(i));
      }
      return object;
    } finally {
      pending.truncate(0);
    }
  }

  long array(Shape shape, long length) {
    shapes.checkOwn(shape);
    checkArgument(shape.kind() != Kind.RECORD, "%s is a record, not an array", shape);
    checkArgument(shape.id() != Header.FILLER_SHAPE, "only the heap makes fillers");
    checkArgument(length >= 0, "the length %s is negative", length);
    if (length > ABSURD_LENGTH) {
      throw new HeapExhaustedException("no heap has room for an array of " + length + " elements");
    }
    if (shape.kind() == Kind.BYTE_ARRAY) {
      long size = ObjectLayout.sizeFor((length + Long.BYTES - 1) / Long.BYTES);
      return object(Header.ofBytes(shape.id(), size, length), size, 0);
    }
    long size = ObjectLayout.sizeFor(length);
    long slots = shape.kind() == Kind.REFERENCE_ARRAY ? length : 0;
    return object(Header.of(shape.id(), size, slots), size, slots);
  }

  long byteArray(Shape shape, byte[] bytes) {
    checkArgument(shape.kind() == Kind.BYTE_ARRAY, "%s is no byte array", shape);
    long array = array(shape, bytes.length);
    long first = ObjectLayout.firstSlot(array, memory.load(array));
    memory.storeBytes(first * Long.BYTES, bytes, 0, bytes.length);
    return array;
  }

  private long object(long header, long size, long slots) {
    long object = allocator.bump(size);
    if (object == NONE) {
      epoch.checkUsable();
      object = fallbacks.allocate(size);
    }
    ObjectLayout.format(memory, object, header, size, slots);
    return object;
  }

  private void checkRecord(Shape shape, int values) {
    shapes.checkOwn(shape);
    checkArgument(shape.kind() == Kind.RECORD, "%s is an array: use allocateArray", shape);
    checkArgument(values <= shape.slots(), "%s has fewer than %s slots", shape, values);
  }
}
