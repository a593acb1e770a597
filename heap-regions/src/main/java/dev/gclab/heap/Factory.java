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
    checkRecord(shape, 0);
    return object(shape.header, shape.size, shape.slots());
  }

  /** Pairs and tree nodes: an object fresh from eden needs neither roots nor the write barrier. */
  long record(Shape shape, long first, long second) {
    checkRecord(shape, 2);
    long firstSlot = epoch.toSlot(first);
    long secondSlot = epoch.toSlot(second);
    long object = allocator.bump(shape.size);
    if (object == NONE) {
      return record(shape, new long[] {first, second});
    }
    ObjectLayout.format(memory, object, shape.header, shape.size, shape.slots());
    long slot = ObjectLayout.firstSlot(object, shape.header);
    memory.store(slot, firstSlot);
    memory.store(slot + 1, secondSlot);
    return object;
  }

  long record(Shape shape, long[] values) {
    checkRecord(shape, values.length);
    epoch.checkUsable();
    try {
      for (long value : values) {
        pending.add(epoch.toSlot(value));
      }
      long object = record(shape);
      long slot = ObjectLayout.firstSlot(object, shape.header);
      for (int i = 0; i < values.length; i++) {
        fields.store(slot + i, pending.get(i));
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
