package dev.gclab.heap;

import dev.gclab.heap.roots.HandleTable;
import java.util.Set;

/**
 * A handle that does not keep its object alive. The pause that frees the object sets the handle to
 * {@link Values#NULL}, and {@link Heap#takeClearedHandles} then returns it. No method moves
 * objects.
 */
public final class WeakHandle extends Handle {
  /** The heap's weak handles that were given a reference and have not been reported cleared. */
  private final Set<WeakHandle> watched;

  WeakHandle(Epoch epoch, HandleTable table, Set<WeakHandle> watched, long value) {
    super(epoch, table, value);
    this.watched = watched;
    watchIfReference(value);
  }

  @Override
  public void set(long value) {
    super.set(value);
    watchIfReference(value);
  }

  @Override
  public void close() {
    super.close();
    watched.remove(this);
  }

  private void watchIfReference(long value) {
    if (Values.isReference(value)) {
      watched.add(this);
    } else {
      watched.remove(this);
    }
  }
}
