package dev.gclab.heap.model;

import static dev.gclab.heap.model.ModelObject.toHeap;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import dev.gclab.heap.Handle;
import dev.gclab.heap.HandleScope;
import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Every kind of root, on the heap and in the model. */
final class ModelRoots {
  private final Heap heap;
  final List<ModelRoot> globals = new ArrayList<>();
  final List<ModelRoot> scoped = new ArrayList<>();
  final List<ModelRoot> stacked = new ArrayList<>();
  final List<ModelRoot> weak = new ArrayList<>();
  private final Deque<Scope> scopes = new ArrayDeque<>();
  private RootStack stack;

  private record Scope(HandleScope handles, int scopedBefore) {}

  ModelRoots(Heap heap) {
    this.heap = heap;
    this.stack = heap.newRootStack();
  }

  Iterable<ModelRoot> strong() {
    return Iterables.concat(globals, scoped, stacked);
  }

  ModelRoot addGlobal(Object value) {
    return add(globals, new ModelRoot("a global handle", heap.globalHandle(toHeap(value)), value));
  }

  ModelRoot addWeak(Object value) {
    return add(weak, new ModelRoot("a weak handle", heap.weakHandle(toHeap(value)), value));
  }

  /** Closes one of {@link #globals} or {@link #weak}. */
  void close(List<ModelRoot> handles, int index) {
    handles.remove(index).handle.close();
  }

  void openScope() {
    scopes.push(new Scope(heap.openScope(), scoped.size()));
  }

  void addScoped(Object value) {
    if (scopes.isEmpty()) {
      openScope();
    }
    Handle handle = scopes.peek().handles.handle(toHeap(value));
    scoped.add(new ModelRoot("a scoped handle", handle, value));
  }

  void closeScope() {
    Scope scope = scopes.poll();
    if (scope != null) {
      scope.handles.close();
      scoped.subList(scope.scopedBefore, scoped.size()).clear();
    }
  }

  ModelRoot push(Object value) {
    int index = stack.push(toHeap(value));
    return add(
        stacked,
        new ModelRoot(
            "a root stack entry", null, () -> stack.get(index), v -> stack.set(index, v), value));
  }

  void pop() {
    if (!stacked.isEmpty()) {
      Object expected = stacked.remove(stacked.size() - 1).value;
      Mismatch.unless(stack.pop() == toHeap(expected), "the root stack does not pop %s", expected);
    }
  }

  void truncate(int size) {
    stack.truncate(size);
    stacked.subList(size, stacked.size()).clear();
  }

  /** Lets go of everything but the weak handles. */
  void dropStrong() {
    while (!scopes.isEmpty()) {
      closeScope();
    }
    globals.forEach(root -> root.handle.close());
    globals.clear();
    stack.close();
    stack = heap.newRootStack();
    stacked.clear();
  }

  /** Checks that the heap reports each cleared handle, once. */
  void takeCleared() {
    List<Handle> expected = new ArrayList<>();
    for (ModelRoot root : weak) {
      if (root.unreported) {
        expected.add(root.handle);
      }
      root.unreported = false;
    }
    List<Handle> actual = List.copyOf(heap.takeClearedHandles());
    Mismatch.unless(
        HashMultiset.create(actual).equals(HashMultiset.create(expected)),
        "the %s handles reported as cleared are not the %s that were",
        actual.size(),
        expected.size());
  }

  private static ModelRoot add(List<ModelRoot> roots, ModelRoot root) {
    roots.add(root);
    return root;
  }
}
