package dev.gclab.heap.model;

import java.util.ArrayList;
import java.util.List;

/** The model objects that some values lead to. Valid until the next walk of the model. */
final class Reachable {
  final List<ModelObject> objects = new ArrayList<>();
  long bytes;

  /** Adds all that {@code value} leads to. */
  void add(Object value) {
    int next = objects.size();
    reach(value);
    for (; next < objects.size(); next++) {
      for (Object slot : objects.get(next).slots) {
        reach(slot);
      }
    }
  }

  boolean contains(ModelObject object) {
    return object.visitedBy == this;
  }

  private void reach(Object value) {
    if (value instanceof ModelObject object && object.visit(this)) {
      objects.add(object);
      bytes += object.sizeInBytes;
    }
  }
}
