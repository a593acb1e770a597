package dev.gclab.heap.memory;

import static com.google.common.base.Preconditions.checkState;

/**
 * Finds the parts of an object. Records and arrays are laid out alike:
 *
 * <pre>
 *   header | [slot count, size] | slots ... | raw words ...
 * </pre>
 *
 * <p>The second word is there only in objects too large for the {@link Header} to describe. Methods
 * take the header that the caller has loaded, since another worker may forward the one in memory.
 */
public final class ObjectLayout {
  private ObjectLayout() {}

  /** Returns the size of an object that has {@code fields} slots and raw words in all. */
  public static long sizeFor(long fields) {
    return fields + (fields < Header.MAX_SHORT_SIZE ? 1 : 2);
  }

  /** Starts an object at {@code object}. Its fields keep whatever is in memory. */
  public static void format(Memory memory, long object, long header, long size, long slots) {
    memory.store(object, header);
    if (!isShort(header)) {
      memory.store(object + 1, slots << Integer.SIZE | size);
    }
  }

  /** Makes {@code size} words, one or more, a dead object, so that a walk can step over them. */
  public static void formatFiller(Memory memory, long address, long size) {
    format(memory, address, Header.of(Header.FILLER_SHAPE, size, 0), size, 0);
  }

  /** Returns the object's size in words, header included. */
  public static long size(Memory memory, long object, long header) {
    return isShort(header) ? Header.shortSize(header) : largeSize(memory, object);
  }

  /** Returns the address of the object's first slot. */
  public static long firstSlot(long object, long header) {
    return object + (isShort(header) ? 1 : 2);
  }

  /** Returns how many slots the object has. */
  public static long slotCount(Memory memory, long object, long header) {
    return isShort(header) ? Header.shortSlots(header) : memory.load(object + 1) >>> Integer.SIZE;
  }

  /** Returns the address past the object's last slot, where its raw data starts. */
  public static long slotsEnd(Memory memory, long object, long header) {
    return firstSlot(object, header) + slotCount(memory, object, header);
  }

  /** Returns the address of the first slot that keeps its referent alive. Weak slots come first. */
  public static long firstStrongSlot(long object, long header) {
    return firstSlot(object, header) + Header.weakSlots(header);
  }

  /** Returns how many raw words the object has: none if it is a byte array. */
  public static long wordCount(Memory memory, long object, long header) {
    return Header.hasBytes(header) ? 0 : rawSize(memory, object, header);
  }

  /** Returns the length of a byte array, and 0 for any other object. */
  public static long byteCount(Memory memory, long object, long header) {
    return Header.hasBytes(header)
        ? rawSize(memory, object, header) * Long.BYTES - Header.unusedBytes(header)
        : 0;
  }

  /** Throws if {@code header} leads to a copy, since it then tells nothing of the size. */
  public static void checkNotForwarded(long object, long header) {
    checkState(
        !Slot.isReference(header),
        "the word at %s reads as a forwarded header, which has no size, only the address %s",
        object,
        Slot.address(header));
  }

  /** Without the check, a walk that met zeroed or damaged words would never move on. */
  private static long largeSize(Memory memory, long object) {
    long size = (int) memory.load(object + 1);
    if (size <= Header.MAX_SHORT_SIZE) {
      throw noObjectAt(memory, object);
    }
    return size;
  }

  private static IllegalStateException noObjectAt(Memory memory, long object) {
    checkNotForwarded(object, memory.load(object));
    return new IllegalStateException("no object starts at " + object);
  }

  private static long rawSize(Memory memory, long object, long header) {
    return object + size(memory, object, header) - slotsEnd(memory, object, header);
  }

  private static boolean isShort(long header) {
    return Header.shortSize(header) != 0;
  }
}
