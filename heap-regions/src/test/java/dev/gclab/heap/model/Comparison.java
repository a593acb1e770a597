package dev.gclab.heap.model;

import static dev.gclab.markbits.MarkBitmap.CELL_BITS;

import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One walk of the heap beside the model. It learns each object's new reference on the way. */
final class Comparison {
  private final Heap heap;
  final List<ModelObject> found = new ArrayList<>();
  long straddlersMoved;

  Comparison(Heap heap) {
    this.heap = heap;
  }

  /** Compares all that a root leads to. */
  void compareFrom(Object root, Object expected, long actual) {
    int next = found.size();
    if (!matches(expected, actual)) {
      throw differs(root, expected, actual);
    }
    for (; next < found.size(); next++) {
      compare(found.get(next));
    }
  }

  void checkNoneMerged() {
    long[] references = found.stream().mapToLong(ModelObject::reference).sorted().toArray();
    for (int i = 1; i < references.length; i++) {
      long reference = references[i];
      if (reference == references[i - 1]) {
        throw new Mismatch(
            "%s have become one object",
            found.stream().filter(object -> object.reference == reference).toList());
      }
    }
  }

  /** Compares one object, and the values in its slots. */
  private void compare(ModelObject object) {
    compareAllButSlots(heap, object);
    for (int i = 0; i < object.slots.length; i++) {
      long actual = heap.getSlot(object.reference, i);
      if (!matches(object.slots[i], actual)) {
        throw differs("slot " + i + " of " + object, object.slots[i], actual);
      }
    }
  }

  static void compareAllButSlots(Heap heap, ModelObject object) {
    long reference = object.reference;
    Shape shape = heap.shapeOf(reference);
    if (shape != object.shape) {
      throw new Mismatch("%s should be at %s, but a %s is there", object, object.address(), shape);
    }
    if (shape.kind() != Shape.Kind.RECORD && heap.length(reference) != object.length()) {
      throw new Mismatch(
          "%s has length %s, not %s", object, heap.length(reference), object.length());
    }
    if (object.hash != 0 && heap.identityHash(reference) != object.hash) {
      throw new Mismatch("%s has lost its identity hash", object);
    }
    for (int i = 0; i < object.words.length; i++) {
      long actual = heap.getWord(reference, i);
      if (actual != object.words[i]) {
        throw new Mismatch("raw word %s of %s is %s, not %s", i, object, actual, object.words[i]);
      }
    }
    if (shape.kind() == Shape.Kind.BYTE_ARRAY) {
      byte[] actual = heap.readBytes(reference);
      int i = Arrays.mismatch(actual, object.bytes);
      if (i >= 0) {
        throw new Mismatch("byte %s of %s is %s, not %s", i, object, actual[i], object.bytes[i]);
      }
    }
  }

  private boolean matches(Object expected, long actual) {
    if (expected instanceof ModelObject object
        && Values.isReference(actual)
        && object.visit(this)) {
      boolean straddles =
          object.address() % CELL_BITS + object.sizeInBytes / Long.BYTES > CELL_BITS;
      if (straddles && object.address() != ModelObject.addressOf(actual)) {
        straddlersMoved++;
      }
      object.reference = actual;
      found.add(object);
    }
    return actual == ModelObject.toHeap(expected);
  }

  private Mismatch differs(Object place, Object expected, long actual) {
    String where =
        expected instanceof ModelObject object && object.visitedBy == this
            ? " at " + object.address()
            : "";
    return new Mismatch(
        "%s should hold %s%s, but holds %s", place, expected, where, describe(actual));
  }

  private static String describe(long value) {
    if (Values.isReference(value)) {
      return "a reference to " + ModelObject.addressOf(value);
    } else if (Values.isSmi(value)) {
      return "the integer " + Values.smiValue(value);
    }
    return value == Values.NULL ? "null" : "0x" + Long.toHexString(value);
  }
}
