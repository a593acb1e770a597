package dev.gclab.heap.work;

import dev.gclab.heap.memory.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * Runs a trace on all workers until none has a slot left. A worker that runs out steals from the
 * others. One instance serves pause after pause.
 */
public final class Tracing {

  private final Workers workers;
  private final Memory memory;

  private final LongPredicate needsVisit;
  private final Offer[] offers;
  private final Termination termination = new Termination();
  private final AtomicLong steals = new AtomicLong();

  /** The queues' arrays, kept so that a queue grows in one pause and not in each. */
  private final long[][] storage;

  /**
   * Prepares a {@link Tracer} for each of {@code workers}.
   *
   * @param needsVisit returns false for an object that a visit would do nothing with, such as one
   *     outside the collection set. Tracers may use it to drop slots early.
   */
  public Tracing(Workers workers, Memory memory, LongPredicate needsVisit) {
    this.memory = memory;

    this.needsVisit = needsVisit;
    this.workers = workers;
    this.offers = new Offer[workers.count()];
    this.storage = new long[workers.count()][Offer.CAPACITY];
    for (int worker = 0; worker < offers.length; worker++) {
      offers[worker] = new Offer();
    }
  }

  /** One worker's part in a trace. */
  public interface Visitor {
    /** Claims roots until none is unclaimed, and pushes the slots of their objects. */
    void visitRoots();

    /** Visits the tracer's slots until it has none. */
    void drain();
  }

  /**
   * Runs a trace, and returns the workers' visitors in order. Each is created on its worker's own
   * thread, which keeps its fields off the other workers' cache lines.
   */
  public <V extends Visitor> List<V> trace(Function<Tracer, V> newVisitor) {
    for (Offer offer : offers) {
      offer.clear(); // A trace that failed may have left tasks behind.
    }
    List<V> visitors = new ArrayList<>(Collections.nCopies(offers.length, null));
    workers.run(
        worker -> {
          TaskQueue queue = new TaskQueue(storage[worker], offers[worker], offers.length > 1);
          Tracer tracer = new Tracer(worker, queue, memory, new SlotBatch(memory, needsVisit));
          V visitor = newVisitor.apply(tracer);
          visitors.set(worker, visitor);
          work(visitor, tracer);
          storage[worker] = queue.storage();
        });
    return visitors;
  }

  /** Returns how often a worker took another's tasks since the last call. */
  public long takeSteals() {
    return steals.getAndSet(0);
  }

  private void work(Visitor visitor, Tracer tracer) {
    termination.work(
        () -> {
          visitor.visitRoots();
          visitor.drain();
        },
        () -> Arrays.stream(offers).anyMatch(Offer::hasTasks),
        () -> {
          while (steal(tracer)) {
            visitor.drain();
          }
        });
  }

  private boolean steal(Tracer thief) {
    for (int i = 1; i < offers.length; i++) {
      if (thief.queue.takeFrom(offers[(thief.worker() + i) % offers.length])) {
        steals.incrementAndGet();
        return true;
      }
    }
    return false;
  }
}
