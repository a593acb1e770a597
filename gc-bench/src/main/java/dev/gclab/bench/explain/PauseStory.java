package dev.gclab.bench.explain;

import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import java.util.List;

/** Listens to pauses, and tells each when it is over. */
interface PauseStory extends GcListener {
  /**
   * Returns the steps of {@code pause}; {@code twin} is that pause without the upstream changes.
   */
  List<Step> tell(Pause pause, Pause twin);
}
