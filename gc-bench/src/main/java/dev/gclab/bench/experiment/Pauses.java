package dev.gclab.bench.experiment;

import dev.gclab.heap.Heap;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.event.PhaseTime;
import java.util.List;
import java.util.function.Consumer;

/** What the experiments ask of pauses. */
final class Pauses {
  private Pauses() {}

  /** Calls {@code action} at the end of each pause, before the program goes on. */
  static void watch(Heap heap, Consumer<Pause> action) {
    heap.addListener(
        new GcListener() {
          @Override
          public void pauseEnded(Pause pause) {
            action.accept(pause);
          }
        });
  }

  /** Returns the time of the last phase in {@code path}, outermost first; 0 if it did not run. */
  static double millis(Pause pause, Phase... path) {
    double millis = pause.millis();
    List<PhaseTime> level = pause.phases();
    for (Phase phase : path) {
      PhaseTime time =
          level.stream()
              .filter(candidate -> candidate.phase().equals(phase))
              .findFirst()
              .orElse(new PhaseTime(phase, 0, List.of()));
      millis = time.millis();
      level = time.children();
    }
    return millis;
  }
}
