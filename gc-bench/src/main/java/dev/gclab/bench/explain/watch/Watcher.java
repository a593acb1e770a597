package dev.gclab.bench.explain.watch;

import dev.gclab.bench.explain.picture.Block;
import dev.gclab.bench.explain.picture.Picture;
import dev.gclab.bench.explain.watch.Event.PhaseEnded;
import dev.gclab.bench.explain.watch.Event.Planned;
import dev.gclab.bench.explain.watch.Event.Skipped;
import dev.gclab.bench.explain.watch.Event.Source;
import dev.gclab.bench.explain.watch.Probe.Call;
import dev.gclab.bench.explain.watch.Tape.Moment;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.work.Tracer;
import dev.gclab.markbits.MarkBitmap;
import dev.gclab.markcompact.CompactionView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/** Hears every watched call that one heap's collector makes, and passes it to whom it concerns. */
final class Watcher {
  /** Several times what the largest scenario takes. */
  private static final int MAX_CALLS = 250_000;

  private static final int MAX_EVENTS = 20_000;

  /** These methods' own loads and stores are no part of the story. */
  private static final Set<String> OPAQUE =
      Set.of(
          "Tracer.nextSlot",
          "Tracer.push",
          "WorkList.addReferents",
          "WorkList.refill",
          "ObjectLayout.format");

  /** Ends a collector that would go on for ever. It is an error so that no collector catches it. */
  static final class Runaway extends Error {
    private static final long serialVersionUID = 1;
  }

  private final HeapModel model;
  private final Tape tape;
  private final MemoryWatcher memory;
  private final TableWatcher tables;
  private final PlabWatcher plabs;
  private final Lockstep lockstep = new Lockstep();
  private final Map<Thread, Scribe> scribes = new HashMap<>();

  /** Whether the collector's code is running, as opposed to the mutator's or the verifier's. */
  private volatile boolean listening;

  private int calls;
  private int progress;

  Watcher(HeapSpace space, LongFunction<String> nameOfHeader) {
    model = new HeapModel(space, nameOfHeader);
    tape = new Tape(model);
    memory = new MemoryWatcher(model);
    tables = new TableWatcher(model);
    plabs = new PlabWatcher(model);
  }

  /**
   * Reads the heap afresh, and returns its picture.
   *
   * @param marksLast whether marks mean anything between pauses
   * @param marking whether a marking is under way. If not, the marks are left over from the last
   */
  synchronized Picture read(
      List<Long> roots, List<Object> drivers, boolean marksLast, boolean marking) {
    model.tables.reset(drivers);
    model.youngPause = false;
    model.read(roots);
    tape.clear();
    plabs.reset();
    scribes.clear();
    calls = 0;
    progress++;
    Set<String> marked = tables.start();
    if (!marksLast || marked.isEmpty()) {
      model.colours.forget();
    } else {
      model.colours.reached.clear();
      model.colours.reached.addAll(marked);
      if (!marking) {
        model.colours.end();
      }
    }
    return model.picture();
  }

  /** Returns the picture as the latest event left it. */
  synchronized Picture picture() {
    return model.picture();
  }

  synchronized List<Moment> moments() {
    return tape.moments();
  }

  synchronized void expect(boolean youngPause, boolean followsWeakSlots) {
    model.youngPause = youngPause;
    memory.followsWeakSlots = followsWeakSlots;
    memory.usesTracer = false;
  }

  synchronized void listen(boolean on) {
    if (listening && !on) {
      listening = false;
      settle();
    }
    listening = on;
  }

  /** Returns a number that changes for as long as the collector makes watched calls. */
  synchronized int progress() {
    return progress;
  }

  // What the probes hear.

  void enter(Call call) {
    if (!hears()) {
      return;
    }
    if (isShared() && call.method().equals("Memory.compareAndExchange")) {
      lockstep.beforeClaim(scribe().worker);
    }
    synchronized (this) {
      progress++;
      if (++calls > MAX_CALLS || tape.size() > MAX_EVENTS) {
        throw new Runaway();
      }
      Scribe scribe = scribe();
      if (!scribe.muted) {
        look(scribe);
        plabs.enter(scribe, call);
        scribe.muted = isOpaque(call);
        scribe.readAhead.clear();
      }
    }
  }

  void exit(Call call) {
    if (!hears()) {
      return;
    }
    if (isShared() && call.self() instanceof Tracer tracer) {
      if (call.method().equals("Tracer.<init>")) {
        lockstep.join(tracer.worker());
      } else if (call.method().equals("Tracer.nextSlot")) {
        boolean found = call.returned() != Tracer.NONE;
        record(call);
        lockstep.nextSlot(tracer.worker(), found, hasSpareTask());
        return;
      }
    }
    record(call);
  }

  private synchronized void record(Call call) {
    Scribe scribe = scribe();
    scribe.muted &= !isOpaque(call);
    if (scribe.muted) {
      if (call.method().equals("Memory.load")) {
        scribe.readAhead.add(call.number(0));
      }
      return;
    }
    switch (call.method()) {
      case "Memory.load", "Memory.loadAcquire" -> memory.loaded(scribe, call.number(0));
      case "Memory.store" -> memory.stored(scribe, call.number(0), call.number(1), false);
      case "Memory.compareAndExchange" -> {
        if (call.returned() == call.number(1)) {
          memory.stored(scribe, call.number(0), call.number(2), true);
        } else {
          memory.lostRace(scribe, call.number(0), call.returned());
        }
      }
      case "Memory.copy" -> memory.copied(scribe, call.number(0), call.number(1), call.number(2));
      case "ObjectLayout.format" -> {
        if (Header.isFiller(call.number(2))) {
          memory.filled(scribe, call.number(1), call.number(3));
        } else {
          memory.stored(scribe, call.number(1), call.number(2), false);
        }
      }
      case "Tracer.<init>" -> {
        scribe.worker = ((Tracer) call.self()).worker();
        memory.usesTracer = true;
      }
      case "Tracer.push" -> memory.pushed(scribe, call.number(0), call.number(1));
      case "Tracer.nextSlot" -> memory.handedOut(scribe, call.returned());
      case "WorkList.<init>" -> scribe.worker = (int) call.number(1);
      case "WorkList.addRoot" -> memory.rootWaits(scribe);
      case "WorkList.refill" -> memory.passOverReached(scribe);
      case "WorkList.pop" -> memory.popped(scribe, call.returned());
      case "Regions.transition" -> look(scribe);
      default -> {
        if (call.self() instanceof MarkBitmap bitmap) {
          model.tables.noteUseOf(bitmap);
          look(scribe);
        }
        plabs.exit(scribe, call);
      }
    }
  }

  private static boolean isOpaque(Call call) {
    return OPAQUE.contains(call.method());
  }

  /** The watcher's own reads come through the probes too, and it makes them all under its lock. */
  private boolean hears() {
    return listening && !Thread.holdsLock(this);
  }

  private boolean isShared() {
    return model.space.workers().count() > 1 && model.youngPause;
  }

  private synchronized boolean hasSpareTask() {
    return model.colours.unread.keySet().stream()
            .map(model::slotAt)
            .filter(slot -> slot != null && slot.target() != Block.NOWHERE)
            .count()
        > 1;
  }

  // What the collector's surroundings hear.

  /** Looks for side tables in an object that the collector has handed over. */
  synchronized void search(Object collectors) {
    model.tables.search(collectors);
  }

  /** The collector visits the root that has this many non-null ones before it. */
  synchronized void visitingRoot(int ordinal, long object) {
    Scribe scribe = scribe();
    look(scribe);
    List<Long> roots = model.roots();
    for (int index = 0, seen = 0; index < roots.size(); index++) {
      if (roots.get(index) != Block.NOWHERE && seen++ == ordinal) {
        scribe.beginVisit(new Source(null, index, object));
        scribe.root = new Source(null, index, object);
      }
    }
  }

  synchronized void visitedRoot(long address) {
    Scribe scribe = scribe();
    look(scribe);
    if (scribe.root != null) {
      memory.rewrote(scribe, scribe.root, address);
      scribe.root = null;
    }
    scribe.endVisit();
  }

  synchronized void phaseEnded(Phase phase, int depth) {
    settle();
    scribe().write(new PhaseEnded(phase, depth));
    tape.close();
  }

  /** The collector's own test tells the marks even if their table was not found. */
  synchronized void markingIsComplete(LongPredicate isMarked) {
    model.colours.complete(model.objects(), isMarked);
  }

  /** Our mark-compact keeps one entry for each cell, so its view is asked for the addresses. */
  synchronized void planned(CompactionView view) {
    Scribe scribe = scribe();
    scribe.write(
        new Skipped(
            model.space.regions().matching(view::isSkipped).stream().map(Region::index).toList()));
    for (Block object : model.blocks(b -> b.look().isObject() && view.isMarked(b.address()))) {
      long address = view.newAddress(object.address());
      scribe.write(new Planned(object, address, /* inHeader= */ false));
      model.put(object.movingTo(address));
    }
  }

  private void settle() {
    look(scribe());
    scribes.values().forEach(Scribe::endVisit);
    tape.close();
  }

  private void look(Scribe scribe) {
    tables.look(scribe, memory.followsWeakSlots);
  }

  private synchronized Scribe scribe() {
    return scribes.computeIfAbsent(Thread.currentThread(), thread -> new Scribe(model, tape));
  }
}
