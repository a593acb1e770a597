package dev.gclab.heap.mutator;

import dev.gclab.heap.memory.Slot;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The time between two pauses, and the gate between the embedder's {@linkplain Value values} and
 * the heap's slots.
 *
 * <p>A reference goes out with the epoch's stamp, and comes back in only with the same. While the
 * heap may not be used no stamp matches, so that one comparison also guards against listeners,
 * closing and failure.
 */
public abstract sealed class Epoch permits Mutator {
  private static final long MATCHES_NOTHING = 0xDEAD_DEAD_0000_0000L;
  private static final String ONE_AT_A_TIME =
      "two threads are using the heap at once: it serves one thread at a time, so hold a lock";

  private final Function<String, RuntimeException> staleReference;

  private int number;
  private long stamp;

  /** The thread that last allocated or changed the roots. */
  private volatile @Nullable Thread owner;

  /** The thread that runs the pause under way, or ran the latest. */
  private @Nullable Thread pauser;

  private boolean paused;

  // Either of these ends the heap's life.
  private @Nullable String refusal;
  private @Nullable Throwable failure;

  /** Heaps get different salts, so that one's references do not pass in another. */
  Epoch(int salt, Function<String, RuntimeException> staleReference) {
    this.staleReference = staleReference;
    this.number = salt;
    begin();
  }

  // Values

  /** Turns a slot's contents into the embedder's value. */
  public final long toValue(long slot) {
    return Slot.isReference(slot) ? toReference(Slot.address(slot)) : Value.ofImmediate(slot);
  }

  /** Checks the embedder's value, and turns it into the contents of a slot or a root. */
  public final long toSlot(long value) {
    return isCurrent(value) ? Slot.reference(value ^ stamp) : toImmediate(value);
  }

  /** Checks the embedder's reference, and returns its object's address. */
  public final int toAddress(long reference) {
    if (!isCurrent(reference)) {
      throw refuse(reference);
    }
    return (int) (reference ^ stamp);
  }

  final long toReference(long address) {
    return stamp | address;
  }

  final boolean isCurrent(long value) {
    return (value ^ stamp) >>> Value.ADDRESS_BITS == 0;
  }

  final long toImmediate(long value) {
    if (value != Slot.NULL && !Value.isSmi(value)) {
      throw refuse(value);
    }
    return Value.toImmediate(value);
  }

  // Threads

  /**
   * Starts an operation that no other thread may overlap. Between two of them any may take over.
   */
  public final void enter() {
    if (owner != Thread.currentThread()) {
      takeOver();
    }
  }

  /** Ends that operation. If another thread took over meanwhile, the heap may be damaged. */
  public final void leave() {
    if (owner != Thread.currentThread()) {
      end("the heap cannot be used, since " + ONE_AT_A_TIME);
      throw new IllegalStateException(ONE_AT_A_TIME);
    }
  }

  private synchronized void takeOver() {
    checkNotPaused();
    owner = Thread.currentThread();
  }

  // The heap's state

  public final void checkUsable() {
    if (stamp == MATCHES_NOTHING) {
      throw unusable();
    }
  }

  /** Closing things is fine on a heap that is closed or broken, but not under a collector. */
  public final void checkNotPaused() {
    if (paused) {
      throw unusable();
    }
  }

  /** Stops the mutator. No thread takes over in a pause, so two pauses never overlap. */
  public final synchronized void pause() {
    leave();
    pauser = Thread.currentThread();
    paused = true;
    shut();
  }

  /** Starts the next epoch, in which all references from earlier ones are stale. */
  public final synchronized void begin() {
    number = number == -1 ? 1 : number + 1;
    paused = false;
    if (refusal == null && failure == null) {
      stamp = Integer.toUnsignedLong(number) << Value.ADDRESS_BITS;
    }
  }

  /** Runs {@code watcher} as a pause would, but leaves the references valid. */
  public final void whileShut(Runnable watcher) {
    int current = number;
    pause();
    try {
      watcher.run();
    } finally {
      number = current - 1;
      begin();
    }
  }

  /** Refuses all use from now on, giving this reason. */
  public final synchronized void end(String reason) {
    refusal = reason;
    shut();
  }

  /** Does the same after a collector threw. The host may have no memory left, even for a string. */
  public final synchronized void fail(Throwable cause) {
    failure = cause;
    paused = false;
    shut();
  }

  /** Calls a collector between pauses. If it throws, its state may be wrong, so the heap ends. */
  final void guard(Runnable call) {
    try {
      call.run();
    } catch (Throwable e) {
      // This is fail(), written out because there may be no stack left for a call.
      failure = e;
      stamp = MATCHES_NOTHING;
      throw e;
    }
  }

  /** Makes every fast path fail. */
  void shut() {
    stamp = MATCHES_NOTHING;
  }

  private synchronized IllegalStateException unusable() {
    if (refusal != null) {
      return new IllegalStateException(refusal);
    } else if (failure != null) {
      return new IllegalStateException(
          "the heap cannot be used, since a collection failed midway: " + failure, failure);
    }
    return new IllegalStateException(
        Thread.currentThread().equals(pauser)
            ? "a pause is under way: a listener may only read the heap, through Heap.space()"
            : ONE_AT_A_TIME);
  }

  private RuntimeException refuse(long value) {
    checkUsable();
    if (value == Slot.NULL) {
      return new NullPointerException("the reference is Values.NULL");
    } else if (Value.isSmi(value)) {
      return new IllegalArgumentException(
          "the small integer " + Slot.smiValue(Value.toImmediate(value)) + " is not an object");
    } else if (!Value.isReference(value)) {
      return new IllegalArgumentException(
          value + " is not a value: tag an integer with Values.smi, or store it as a raw word");
    }
    boolean ownPause = pauser == null || pauser.equals(Thread.currentThread());
    return staleReference.apply(
        "the reference is from before a pause, or from another heap: use a handle or a root stack"
            + " to keep a reference across calls that may move objects"
            + (ownPause
                ? ""
                : ". Another thread ran the latest pause, so perhaps " + ONE_AT_A_TIME));
  }
}
