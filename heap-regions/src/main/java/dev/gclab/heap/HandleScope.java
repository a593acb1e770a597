package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.roots.HandleTable;
import java.util.ArrayList;
import java.util.List;

/** Makes handles that are closed together, at the end of a {@code try}. No method moves objects. */
public final class HandleScope implements AutoCloseable {
  private final Epoch epoch;
  private final HandleTable table;
  private final List<Handle> handles = new ArrayList<>();
  private boolean closed;

  HandleScope(Epoch epoch, HandleTable table) {
    this.epoch = epoch;
    this.table = table;
  }

  /** Returns a new handle that holds {@code value} until this scope is closed. */
  public Handle handle(long value) {
    checkState(!closed, "the handle scope is closed");
    Handle handle = new Handle(epoch, table, value);
    handles.add(handle);
    return handle;
  }

  /** Closes this scope's handles. Closing again does nothing. */
  @Override
  public void close() {
    epoch.checkNotPaused();
    closed = true;
    while (!handles.isEmpty()) {
      handles.remove(handles.size() - 1).close();
    }
  }
}
