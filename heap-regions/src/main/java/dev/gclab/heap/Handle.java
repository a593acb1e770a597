package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.roots.HandleTable;

/** A root that holds one value, and follows its object when it moves. No method moves objects. */
public sealed class Handle implements AutoCloseable permits WeakHandle {
  private static final int CLOSED = -1;

  private final Epoch epoch;
  private final HandleTable table;
  private int index;

  Handle(Epoch epoch, HandleTable table, long value) {
    epoch.checkUsable();
    this.epoch = epoch;
    this.table = table;
    this.index = table.take(epoch.toSlot(value));
  }

  /** Returns the value. A reference is valid until the next pause. */
  public long get() {
    return epoch.toValue(table.entries().get(checkedIndex()));
  }

  /** Replaces the value. */
  public void set(long value) {
    table.entries().set(checkedIndex(), epoch.toSlot(value));
  }

  /** Lets go of the value. Closing again does nothing. */
  @Override
  public void close() {
    epoch.checkNotPaused();
    if (index != CLOSED) {
      table.release(index);
      index = CLOSED;
    }
  }

  private int checkedIndex() {
    epoch.checkUsable();
    checkState(index != CLOSED, "the handle, or its scope, is closed");
    return index;
  }
}
