package dev.gclab.heap;

import dev.gclab.heap.mutator.Mutator;
import dev.gclab.heap.roots.HandleTable;
import org.jspecify.annotations.Nullable;

/** A root that holds one value, and follows its object when it moves. No method moves objects. */
public sealed class Handle implements AutoCloseable permits WeakHandle {
  final Mutator mutator;
  final HandleTable.Entry entry;

  /** The handle that its scope made before this one. */
  @Nullable Handle previous;

  Handle(Mutator mutator, HandleTable table) {
    this.mutator = mutator;
    this.entry = table.new Entry();
  }

  final void open(long value) {
    mutator.checkUsable();
    long slot = mutator.toSlot(value);
    mutator.enter();
    try {
      entry.open(slot);
    } finally {
      mutator.leave();
    }
  }

  /** Returns the value. A reference is valid until the next pause. */
  public long get() {
    mutator.checkUsable();
    return mutator.toValue(entry.get());
  }

  /** Replaces the value. */
  public void set(long value) {
    mutator.checkUsable();
    entry.set(mutator.toSlot(value));
  }

  /** Lets go of the value. Closing again does nothing. */
  @Override
  public void close() {
    mutator.checkNotPaused();
    mutator.enter();
    try {
      entry.close();
    } finally {
      mutator.leave();
    }
  }
}
