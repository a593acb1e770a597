package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.mutator.Epoch;
import dev.gclab.heap.roots.RootArray;
import dev.gclab.heap.roots.RootSet;
import java.util.Objects;

/**
 * A growable array of roots, such as an interpreter's operand stack. It is the cheapest way to keep
 * a value across a pause, since it needs no Java object per value. No method moves objects.
 */
public final class RootStack implements AutoCloseable {
  private final Epoch epoch;
  private final RootSet roots;
  private final RootArray values;
  private boolean closed;

  RootStack(Epoch epoch, RootSet roots) {
    epoch.checkUsable();
    this.epoch = epoch;
    this.roots = roots;
    epoch.enter();
    this.values = roots.addStrongArray("root stack entry");
    epoch.leave();
  }

  /** Returns the number of values. */
  public int size() {
    return values.size();
  }

  /** Adds {@code value} at the top, and returns its index. */
  public int push(long value) {
    checkOpen();
    int index = size();
    values.add(epoch.toSlot(value));
    return index;
  }

  /** Removes the top value and returns it. */
  public long pop() {
    long value = peek();
    values.truncate(size() - 1);
    return value;
  }

  /** Returns the top value. */
  public long peek() {
    checkOpen();
    checkState(size() > 0, "the root stack is empty");
    return epoch.toValue(values.get(size() - 1));
  }

  /** Returns the value at {@code index}, counted from the bottom. */
  public long get(int index) {
    checkOpen();
    return epoch.toValue(values.get(Objects.checkIndex(index, size())));
  }

  /** Replaces the value at {@code index}, counted from the bottom. */
  public void set(int index, long value) {
    checkOpen();
    values.set(Objects.checkIndex(index, size()), epoch.toSlot(value));
  }

  /** Drops all but the lowest {@code newSize} values. */
  public void truncate(int newSize) {
    checkOpen();
    values.truncate(Objects.checkIndex(newSize, size() + 1));
    values.trim();
  }

  /** Lets go of all values. Closing again does nothing. */
  @Override
  public void close() {
    epoch.checkNotPaused();
    values.truncate(0);
    closed = true;
    epoch.enter();
    roots.remove(values);
    epoch.leave();
    values.trim();
  }

  private void checkOpen() {
    epoch.checkUsable();
    checkState(!closed, "the root stack is closed");
  }
}
