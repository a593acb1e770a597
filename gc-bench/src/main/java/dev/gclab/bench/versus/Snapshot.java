package dev.gclab.bench.versus;

import dev.gclab.bench.workload.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A heap that a real program has left behind. It has no self-check, and does nothing more. */
final class Snapshot implements Program {
  @SuppressWarnings("UnusedVariable") // It keeps the program's objects alive.
  private @Nullable Object state;

  Snapshot(Object state) {
    this.state = state;
  }

  @Override
  public void cycle() {}

  @Override
  public long check() {
    return 0;
  }

  @Override
  public List<String> lines() {
    return List.of();
  }

  @Override
  public void close() {
    state = null;
  }
}
