package dev.gclab.heap.model;

import static dev.gclab.heap.model.ModelObject.toHeap;

import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.Shape;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.memory.ObjectLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * A heap and its model, changed together. Any call that pauses compares the two, and throws an
 * {@link AssertionError} if they differ. New objects get raw data that looks like references.
 */
public final class MirroredHeap implements AutoCloseable {
  private static final Object[] NO_VALUES = {};

  private final Heap heap;
  private final Map<Long, Shape> records = new HashMap<>();
  private final Shape referenceArray;
  private final Shape wordArray;
  private final Shape byteArray;
  final ModelRoots roots;
  final Judge judge;
  private int objects;
  private long humongousObjects;
  private long exhaustions;

  /** Builds the heap. */
  public MirroredHeap(HeapBuilder settings) {
    heap = settings.build();
    referenceArray = heap.shapes().referenceArray("reference array");
    wordArray = heap.shapes().wordArray("word array");
    byteArray = heap.shapes().byteArray("byte array");
    roots = new ModelRoots(heap);
    judge = new Judge(heap, roots);
    heap.addListener(judge);
  }

  /** Returns the heap, for reading and for listeners. */
  public Heap heap() {
    return heap;
  }

  /** Allocates a record whose first slots hold the model values {@code initial}. */
  public ModelObject record(int slots, int words, Object... initial) {
    Shape shape =
        records.computeIfAbsent(
            (long) slots << Integer.SIZE | words,
            key -> heap.shapes().record("record(" + slots + ", " + words + ")", slots, words));
    long[] values = new long[initial.length];
    Arrays.setAll(values, i -> toHeap(initial[i]));
    ModelObject object = new ModelObject(objects++, shape, 0);
    System.arraycopy(initial, 0, object.slots, 0, initial.length);
    LongSupplier allocation =
        switch (values.length) {
          case 0 -> () -> heap.allocate(shape);
          case 2 -> () -> heap.allocate(shape, values[0], values[1]);
          default -> () -> heap.allocate(shape, values);
        };
    return allocate(object, initial, allocation);
  }

  /** Allocates a record of exactly {@code size} words, header included, and up to one slot. */
  public ModelObject recordOfSize(long size) {
    int fields = (int) (ObjectLayout.sizeFor(size - 1) == size ? size - 1 : size - 2);
    if (ObjectLayout.sizeFor(fields) != size) {
      throw new IllegalArgumentException("no object has " + size + " words");
    }
    return record(Math.min(1, fields), Math.max(0, fields - 1));
  }

  /** Allocates an array of any of the three kinds. */
  public ModelObject array(Shape.Kind kind, int length) {
    Shape shape =
        switch (kind) {
          case REFERENCE_ARRAY -> referenceArray;
          case WORD_ARRAY -> wordArray;
          case BYTE_ARRAY -> byteArray;
          case RECORD -> throw new IllegalArgumentException("a record is no array");
        };
    ModelObject array = new ModelObject(objects++, shape, length);
    return allocate(array, NO_VALUES, () -> heap.allocateArray(shape, length));
  }

  ModelObject bytes(byte[] contents) {
    ModelObject array = new ModelObject(objects++, byteArray, contents.length);
    System.arraycopy(contents, 0, array.bytes, 0, contents.length);
    return allocate(array, NO_VALUES, () -> heap.allocateBytes(byteArray, contents));
  }

  /** Stores a model value in a slot. */
  public void setSlot(ModelObject object, int index, Object value) {
    heap.setSlot(object.reference, index, toHeap(value));
    object.slots[index] = value;
  }

  void setWord(ModelObject object, int index, long word) {
    heap.setWord(object.reference, index, word);
    object.words[index] = word;
  }

  void setByte(ModelObject array, int index, byte value) {
    heap.setByte(array.reference, index, value);
    array.bytes[index] = value;
  }

  void writeBytes(ModelObject array, int index, byte[] source, int offset, int count) {
    heap.writeBytes(array.reference, index, source, offset, count);
    System.arraycopy(source, offset, array.bytes, index, count);
  }

  /** Copies elements between two arrays of one kind. */
  public void copy(ModelObject source, int from, ModelObject target, int to, int count) {
    heap.copy(source.reference, from, target.reference, to, count);
    switch (source.shape.kind()) {
      case BYTE_ARRAY -> System.arraycopy(source.bytes, from, target.bytes, to, count);
      case WORD_ARRAY -> System.arraycopy(source.words, from, target.words, to, count);
      default -> System.arraycopy(source.slots, from, target.slots, to, count);
    }
  }

  /** Asks for the object's identity hash, which it must keep from then on. */
  public void hash(ModelObject object) {
    int hash = heap.identityHash(object.reference);
    Mismatch.unless(object.hash == 0 || object.hash == hash, "the hash of %s has changed", object);
    object.hash = hash;
  }

  /** Pushes the object on a root stack, and returns it. */
  public ModelObject keep(ModelObject object) {
    roots.push(object);
    return object;
  }

  /** Returns a new global handle. */
  public ModelRoot handle(Object value) {
    return roots.addGlobal(value);
  }

  /** Returns a new weak handle. */
  public ModelRoot weakHandle(Object value) {
    return roots.addWeak(value);
  }

  /** Lets go of all roots but the weak handles. */
  public void dropRoots() {
    roots.dropStrong();
  }

  /** Runs and judges a full pause. */
  public Pause collect() {
    return pause(heap::collect);
  }

  /** Runs and judges a young pause. */
  public Pause collectYoung() {
    return pause(heap::collectYoung);
  }

  /** Runs and judges a last-ditch pause. */
  public Pause compact() {
    return pause(heap::compact);
  }

  /** Returns what has happened so far. */
  public Coverage coverage() {
    return new Coverage(
        List.copyOf(judge.pauses),
        judge.objectsCompared,
        judge.straddlersMoved,
        humongousObjects,
        judge.handlesCleared,
        exhaustions);
  }

  @Override
  public void close() {
    heap.close();
  }

  private Pause pause(Supplier<Pause> call) {
    Pause pause = call.get();
    judge.afterCall(NO_VALUES, null);
    return pause;
  }

  private ModelObject allocate(ModelObject object, Object[] initial, LongSupplier allocation) {
    try {
      object.reference = allocation.getAsLong();
    } catch (HeapExhaustedException e) {
      exhaustions++;
      judge.afterCall(initial, null);
      throw e;
    }
    object.sizeInBytes = heap.sizeInBytes(object.reference);
    humongousObjects += object.sizeInBytes > heap.info().regionBytes() / 2 ? 1 : 0;
    judge.afterCall(initial, object);
    checkFresh(object);
    scribble(object);
    return object;
  }

  private void checkFresh(ModelObject object) {
    Comparison.compareAllButSlots(heap, object);
    for (int i = 0; i < object.slots.length; i++) {
      if (heap.getSlot(object.reference, i) != toHeap(object.slots[i])) {
        throw new Mismatch("slot %s of the new %s does not hold %s", i, object, object.slots[i]);
      }
    }
  }

  /** Tells objects apart, and tempts a collector that takes raw data for slots. */
  private void scribble(ModelObject object) {
    for (int i = 0; i < object.words.length; i++) {
      setWord(object, i, (object.id + 7L * i) << 1 | 1);
    }
    if (object.bytes.length > 0) {
      for (int i = 0; i < object.bytes.length; i++) {
        object.bytes[i] += (byte) (object.id + i + (i >> 8));
      }
      heap.writeBytes(object.reference, 0, object.bytes, 0, object.bytes.length);
    }
  }
}
