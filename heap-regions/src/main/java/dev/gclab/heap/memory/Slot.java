package dev.gclab.heap.memory;

import java.util.function.LongUnaryOperator;

/**
 * What a slot or a root holds, told apart by its low bits.
 *
 * <pre>
 *   0           null
 *   address 1   a reference
 *   integer 10  a small integer (V8's Smi)
 * </pre>
 */
public final class Slot {
  /** The slot that refers to nothing. */
  public static final long NULL = 0;

  /** How far a small integer is shifted to make room for its tag. */
  public static final int SMI_SHIFT = 2;

  private static final long SMI_TAG = 0b10;

  private Slot() {}

  /** Returns whether the slot refers to an object. Collectors leave all other slots alone. */
  public static boolean isReference(long slot) {
    return (slot & 1) != 0;
  }

  /** Returns the address of the object that a reference refers to. */
  public static long address(long reference) {
    int address = (int) reference >>> 1;
    return address;
  }

  /** Returns a reference to the object at {@code address}. */
  public static long reference(long address) {
    return address << 1 | 1;
  }

  /**
   * If the slot at {@code address} refers to an object, makes it refer to the address that {@code
   * newAddress} returns for that object. A negative one makes it null.
   */
  public static void update(Memory memory, long address, LongUnaryOperator newAddress) {
    long contents = memory.load(address);
    if (isReference(contents)) {
      long object = newAddress.applyAsLong(address(contents));
      // A store would have the cache line written back, even if nothing had changed.
      if (object != address(contents)) {
        memory.store(address, object < 0 ? NULL : reference(object));
      }
    }
  }

  /** Returns whether the slot holds a small integer. */
  public static boolean isSmi(long slot) {
    return (slot & 0b11) == SMI_TAG;
  }

  /** Tags the low 62 bits of {@code integer}. */
  public static long smi(long integer) {
    return integer << SMI_SHIFT | SMI_TAG;
  }

  /** Returns the small integer that the slot holds. */
  public static long smiValue(long slot) {
    return slot >> SMI_SHIFT;
  }
}
