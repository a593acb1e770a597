package dev.gclab.heap.collector;

import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/**
 * Weak slots and ephemerons, for any tracing collector. While it traces, the collector lets this
 * class <em>discover</em> each object that it scans, and follows only the strong slots. Then it
 * calls {@link #process}:
 *
 * <pre>{@code
 * void trace(Roots.Pass roots) {
 *   roots.update(this::reach);
 *   while (!grey.isEmpty()) {
 *     references.forEachStrongSlot(grey.pop(), this::scan);
 *   }
 * }
 *
 * trace(space.roots().strong());
 * references.process(object -> marks.isMarked(object) ? object : Roots.DEAD, this::trace);
 * }</pre>
 */
public final class ReferenceProcessor {
  private final HeapSpace space;
  private final Memory memory;

  /** The discovered objects, in a list for each worker. */
  private final Addresses[] discovered;

  /** Creates a processor that can serve every pause of {@code space}. */
  public ReferenceProcessor(HeapSpace space) {
    this.space = space;
    this.memory = space.memory();
    this.discovered = new Addresses[space.workers().count()];
    Arrays.setAll(discovered, worker -> new Addresses());
  }

  /**
   * Discovers a live object, and visits the address of each of its strong slots. For one thread.
   */
  public void forEachStrongSlot(long object, LongConsumer visitor) {
    long header = memory.load(object);
    long end = ObjectLayout.slotsEnd(memory, object, header);
    for (long slot = discover(0, object, header); slot < end; slot++) {
      visitor.accept(slot);
    }
  }

  /**
   * Notes a live object for later if it has weak slots, and returns its first strong slot. A
   * copying collector passes the copy. Workers may call this at the same time, and more than once
   * for an object.
   */
  public long discover(int worker, long object, long header) {
    int weakSlots = Header.weakSlots(header);
    if (weakSlots > 0) {
      discovered[worker].add(object);
    }
    return ObjectLayout.firstSlot(object, header) + weakSlots;
  }

  /**
   * Finishes a trace. First it has the values of the ephemerons with live keys traced. Then it
   * clears each weak slot whose referent is dead, and points the others to where theirs is now.
   *
   * @param addressNow returns where an object is now, or {@link Roots#DEAD} if no trace reached it
   * @param trace does for further roots all that the collector did for the strong ones
   */
  public void process(LongUnaryOperator addressNow, Consumer<Roots.Pass> trace) {
    // Usually one round settles all. If its values lead to more keys, a look ahead finds them all.
    traceIfAny(valuesOfLiveKeys(addressNow), trace);
    if (valuesOfLiveKeys(addressNow).size() > 0) {
      EphemeronClosure closure = new EphemeronClosure(space, addressNow);
      forEachDiscovered(closure::add);
      traceIfAny(closure.liveValues(), trace);
    }
    forEachDiscovered(object -> clearOrUpdate(object, addressNow));
    for (Addresses objects : discovered) {
      objects.clear();
    }
  }

  /** Returns the values that no trace has reached yet, although their keys live. */
  private Addresses valuesOfLiveKeys(LongUnaryOperator addressNow) {
    Addresses values = new Addresses();
    forEachDiscovered(
        object -> {
          long header = memory.load(object);
          long key = ObjectLayout.firstSlot(object, header);
          if (Header.isEphemeron(header)
              && !isDead(key, addressNow)
              && isDead(key + 1, addressNow)) {
            values.add(Slot.address(memory.load(key + 1)));
          }
        });
    return values;
  }

  private static void traceIfAny(Addresses objects, Consumer<Roots.Pass> trace) {
    AtomicInteger next = new AtomicInteger();
    if (objects.size() > 0) {
      trace.accept(
          visitor -> {
            for (int i; (i = next.getAndIncrement()) < objects.size(); ) {
              // The ephemeron learns where its value went when it is updated.
              long unused = visitor.applyAsLong(objects.get(i));
            }
          });
    }
  }

  /** A dead key takes its ephemeron's value with it. */
  private void clearOrUpdate(long object, LongUnaryOperator addressNow) {
    long header = memory.load(object);
    long first = ObjectLayout.firstSlot(object, header);
    boolean cleared = isDead(first, addressNow);
    for (long slot = first; slot < first + Header.weakSlots(header); slot++) {
      long contents = cleared ? Slot.NULL : memory.load(slot);
      if (Slot.isReference(contents)) {
        long referent = addressNow.applyAsLong(Slot.address(contents));
        assert referent != Roots.DEAD : "the value of a live key has been traced";
        contents = Slot.reference(referent);
        space.cards().remember(slot, contents);
      }
      if (contents != memory.load(slot)) {
        memory.store(slot, contents);
      }
    }
  }

  private boolean isDead(long slot, LongUnaryOperator addressNow) {
    long contents = memory.load(slot);
    return Slot.isReference(contents)
        && addressNow.applyAsLong(Slot.address(contents)) == Roots.DEAD;
  }

  private void forEachDiscovered(LongConsumer visitor) {
    for (Addresses objects : discovered) {
      objects.forEach(visitor);
    }
  }
}
