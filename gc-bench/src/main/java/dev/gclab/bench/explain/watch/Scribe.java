package dev.gclab.bench.explain.watch;

import static dev.gclab.bench.explain.picture.Block.NOWHERE;

import dev.gclab.bench.explain.picture.Block;
import dev.gclab.bench.explain.watch.Event.Passed;
import dev.gclab.bench.explain.watch.Event.PlabEvent;
import dev.gclab.bench.explain.watch.Event.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one worker's events, and knows which slot it is visiting, and so why it acts. */
final class Scribe {
  private final HeapModel model;
  private final Tape tape;

  int worker;

  /** Whether the worker is inside a method whose own loads and stores mean nothing. */
  boolean muted;

  /** What that method has loaded. */
  final Set<Long> readAhead = new LinkedHashSet<>();

  /** The root that it is visiting. */
  @Nullable Source root;

  /** The roots whose objects it has put on a list of objects to mark. */
  final List<Source> waitingRoots = new ArrayList<>();

  /** Its latest copy. */
  @Nullable Block copy;

  private @Nullable Source visit;
  private boolean visitTold;

  Scribe(HeapModel model, Tape tape) {
    this.model = model;
    this.tape = tape;
  }

  /** Writes an event. The caller changes the model afterwards. */
  void write(Event event) {
    if (!visitTold && !(event instanceof PlabEvent)) {
      endVisit();
    }
    tape.begin(event, worker);
    Source at = visit;
    model.scan = at != null && at.holder() != null && at.holder().copy() > 0 ? at.slot() : NOWHERE;
  }

  /** Takes the latest event's picture now, before something that it names goes. */
  void takePicture() {
    tape.close();
  }

  void beginVisit(Source slot) {
    endVisit();
    visit = slot;
    // Roots are passed over for many reasons, so a root from which nothing comes is no event.
    visitTold = slot.holder() == null;
  }

  /** Returns the slot at hand if it leads to {@code object}. The next event then tells of it. */
  @Nullable Source visitTo(long object) {
    if (visit == null || visit.target() != object) {
      return null;
    }
    visitTold = true;
    return visit;
  }

  boolean isVisiting(long slot) {
    return visit != null && visit.slot() == slot;
  }

  void endVisit() {
    Source ended = visit;
    if (ended != null && !visitTold) {
      visitTold = true;
      write(new Passed(ended));
    }
    if (ended != null) {
      model.colours.unread.remove(ended.slot());
    }
    visit = null;
  }
}
