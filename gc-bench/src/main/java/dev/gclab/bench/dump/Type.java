package dev.gclab.bench.dump;

import com.google.common.primitives.ImmutableIntArray;
import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Shapes;
import dev.gclab.heap.memory.ObjectLayout;

/** How one sort of a dump's objects is laid out in our heap. */
sealed interface Type {
  Shape declare(Shapes shapes);

  /** Returns the size of an object, given the length that its record has. */
  long words(int length);

  long allocate(Heap heap, Shape shape, int length);

  /**
   * The instances of a class.
   *
   * @param fields as in {@link ClassDump}, with the inherited ones after the class's own
   * @param slots one for the class, and one for each reference field
   * @param rawWords what the other fields take
   */
  record Instance(String name, ImmutableIntArray fields, int slots, int rawWords) implements Type {
    static Instance of(String name, ImmutableIntArray fields) {
      long references = fields.stream().filter(field -> field == ClassDump.REFERENCE).count();
      return new Instance(
          name, fields, 1 + (int) references, (int) wordsFor(fields.stream().sum()));
    }

    @Override
    public Shape declare(Shapes shapes) {
      return shapes.record(name, slots, rawWords);
    }

    @Override
    public long words(int length) {
      return ObjectLayout.sizeFor((long) slots + rawWords);
    }

    @Override
    public long allocate(Heap heap, Shape shape, int length) {
      return heap.allocate(shape);
    }
  }

  /** Object arrays and classes. Slot 0, the class or superclass, does not count in the length. */
  record References(String name) implements Type {
    @Override
    public Shape declare(Shapes shapes) {
      return shapes.referenceArray(name);
    }

    @Override
    public long words(int length) {
      return ObjectLayout.sizeFor(1L + length);
    }

    @Override
    public long allocate(Heap heap, Shape shape, int length) {
      return heap.allocateArray(shape, 1L + length);
    }
  }

  /** The arrays of one primitive type. */
  record Primitives(String name, int elementBytes) implements Type {
    @Override
    public Shape declare(Shapes shapes) {
      return shapes.byteArray(name);
    }

    @Override
    public long words(int length) {
      return ObjectLayout.sizeFor(wordsFor((long) elementBytes * length));
    }

    @Override
    public long allocate(Heap heap, Shape shape, int length) {
      return heap.allocateArray(shape, (long) elementBytes * length);
    }
  }

  private static long wordsFor(long bytes) {
    return (bytes + Long.BYTES - 1) / Long.BYTES;
  }
}
