package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Objects that refer to a value without keeping it alive, as {@code java.lang.ref.WeakReference}
 * does. Unlike a {@link WeakHandle}, one can be stored in a slot, and needs no closing.
 *
 * <p>Collectors know only weak roots, so each such object stands for two of them: one to its
 * referent, and one to itself that tells when both can be used again.
 */
public final class WeakReferences {
  private record Cell(Handle owner, Handle referent) {}

  private final Heap heap;
  private final Handles handles;
  private final Supplier<Shape> shape;

  /** A weak reference's one raw word is an index into this list. */
  private final List<Cell> cells = new ArrayList<>();

  private long pausesAtLastSweep;

  WeakReferences(Heap heap, Handles handles) {
    this.heap = heap;
    this.handles = handles;
    this.shape = Suppliers.memoize(() -> heap.shapes().record("weak reference", 0, 1));
  }

  /** Allocates a weak reference to {@code referent}. <b>May move objects</b>, that one included. */
  public long allocate(long referent) {
    try (Handle kept = handles.global(referent)) {
      long reference = heap.allocate(shape.get());
      sweep();
      heap.setWord(reference, 0, cells.size());
      cells.add(new Cell(handles.unwatchedWeak(reference), handles.unwatchedWeak(kept.get())));
      return reference;
    }
  }

  /** Returns the referent, or {@link Values#NULL} once a pause has freed it. Moves nothing. */
  public long get(long reference) {
    Shape actual = heap.shapeOf(reference);
    checkArgument(actual == shape.get(), "a %s is no weak reference", actual);
    long index = heap.getWord(reference, 0);
    checkArgument(
        index >= 0 && index < cells.size() && cells.get((int) index).owner().get() == reference,
        "only WeakReferences may make or change a weak reference");
    return cells.get((int) index).referent().get();
  }

  /** Drops the cells of dead owners. Once for each pause, which has visited all of them anyway. */
  private void sweep() {
    if (pausesAtLastSweep == heap.pauseCount()) {
      return;
    }
    pausesAtLastSweep = heap.pauseCount();
    int kept = 0;
    for (Cell cell : cells) {
      if (cell.owner().get() == Values.NULL) {
        cell.referent().close();
        cell.owner().close();
      } else {
        heap.setWord(cell.owner().get(), 0, kept);
        cells.set(kept++, cell);
      }
    }
    cells.subList(kept, cells.size()).clear();
  }
}
