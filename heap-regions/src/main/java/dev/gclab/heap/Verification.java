package dev.gclab.heap;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.roots.RootSet;
import dev.gclab.heap.verify.Census;
import dev.gclab.heap.verify.Fault;
import dev.gclab.heap.verify.Verifier;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** When the verifier runs, and what it is asked each time. */
final class Verification {
  private final HeapSpace space;
  private final RootSet roots;
  private final Shapes shapes;
  private final boolean everyPause;

  /** The look taken before the pause under way, if pauses are verified. */
  private @Nullable Verifier before;

  private @Nullable Census censusBefore;

  Verification(HeapSpace space, RootSet roots, Shapes shapes, boolean everyPause) {
    this.space = space;
    this.roots = roots;
    this.shapes = shapes;
    this.everyPause = everyPause;
  }

  LiveSet now() {
    try {
      Verifier now = look();
      return new LiveSet(now.reachableObjects(), now.reachableWords() * Long.BYTES);
    } catch (Fault fault) {
      throw failed("on request", fault);
    }
  }

  void beforePause() {
    try {
      if (everyPause) {
        before = look();
        censusBefore = before.census();
      }
    } catch (Fault fault) {
      throw failed("before a pause", fault);
    }
  }

  void afterMarking(LongPredicate isMarked) {
    try {
      if (before != null) {
        before.checkMarking(isMarked);
      }
    } catch (Fault fault) {
      throw failed("after marking", fault);
    }
  }

  void afterPause(PauseKind kind) {
    Census census = censusBefore;
    if (census == null) {
      return;
    }
    before = null;
    censusBefore = null;
    try {
      Verifier after = look();
      after.checkUnchangedSince(census);
      if (kind == PauseKind.FULL) {
        after.checkNoGarbage();
      }
    } catch (Fault fault) {
      throw failed("after a pause", fault);
    }
  }

  private Verifier look() throws Fault {
    return new Verifier(space, roots, shapes.names());
  }

  private static HeapVerificationException failed(String when, Fault fault) {
    return new HeapVerificationException(
        "verification failed " + when + ": " + fault.getMessage(), fault);
  }
}
