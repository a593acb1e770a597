package dev.gclab.heap;

import dev.gclab.heap.memory.Slot;
import org.jspecify.annotations.Nullable;

/**
 * The time between two pauses, and the gate between the embedder's values and the heap's slots.
 *
 * <p>A reference goes out with the epoch's stamp in its upper half, and comes back in only with the
 * same. The stamp is the heap's salt plus its pause count. While the heap may not be used no stamp
 * matches, so that one comparison also guards against listeners, closing and failure.
 */
final class Epoch {
  private static final long SLOT_BITS = 0xFFFF_FFFFL;
  private static final long STAMP_AND_TAG = ~SLOT_BITS | 1;
  private static final long MATCHES_NOTHING = 0b10;

  private int number;

  /** The stamp and the reference tag, as a valid reference has them. */
  private long expected;

  private @Nullable String refusal;
  private @Nullable Throwable failure;
  private boolean paused;

  Epoch(int salt) {
    this.number = salt;
    begin();
  }

  /** Turns a slot's contents into the embedder's value. */
  long toValue(long slot) {
    return Slot.isReference(slot) ? slot | expected : slot;
  }

  long toReference(long address) {
    return Slot.reference(address) | expected;
  }

  /** Checks the embedder's value, and turns it into a slot's contents. */
  long toSlot(long value) {
    if ((value & STAMP_AND_TAG) == expected) {
      return value & SLOT_BITS;
    }
    if (value != Slot.NULL && !Slot.isSmi(value)) {
      throw refuse(value);
    }
    return value;
  }

  /** Checks the embedder's reference, and returns its object's address. */
  long toAddress(long reference) {
    if ((reference & STAMP_AND_TAG) != expected) {
      throw refuse(reference);
    }
    return Slot.address(reference & SLOT_BITS);
  }

  void checkUsable() {
    if (refusal != null) {
      throw new IllegalStateException(
          failure == null
              ? refusal
              : "the heap cannot be used, since a pause failed midway: " + failure,
          failure);
    }
  }

  /** Closing things is fine on a heap that is closed or broken, but not under a collector. */
  void checkNotPaused() {
    if (paused) {
      checkUsable();
    }
  }

  void pause() {
    end("a pause is under way: a listener may only read the heap, through Heap.space()");
    paused = true;
  }

  /** Starts the next epoch, in which all references from earlier ones are stale. */
  void begin() {
    // Stamps 0 and -1 would let plain integers pass as references.
    do {
      number++;
    } while (number == 0 || number == -1);
    expected = (long) number << Integer.SIZE | 1;
    refusal = null;
    paused = false;
  }

  /** Refuses all use, giving this reason. */
  void end(String reason) {
    expected = MATCHES_NOTHING;
    refusal = reason;
    failure = null;
    paused = false;
  }

  /** Ends a pause that threw. The host may have no memory left, even for a string literal. */
  void fail(Throwable cause) {
    failure = cause;
    paused = false;
  }

  private RuntimeException refuse(long value) {
    checkUsable();
    int stamp = (int) (value >>> Integer.SIZE);
    if (value == Slot.NULL) {
      return new NullPointerException("the reference is Values.NULL");
    } else if (Slot.isSmi(value)) {
      return new IllegalArgumentException(
          "the small integer " + Slot.smiValue(value) + " is not an object");
    } else if (!Slot.isReference(value) || stamp == 0 || stamp == -1) {
      return new IllegalArgumentException(
          value + " is not a value: tag an integer with Values.smi, or store it as a raw word");
    }
    return new StaleReferenceException(
        "the reference is from before a pause, or from another heap: use a handle or a root stack"
            + " to keep a reference across calls that may move objects");
  }
}
