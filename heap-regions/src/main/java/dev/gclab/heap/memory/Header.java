package dev.gclab.heap.memory;

/**
 * The first word of an object.
 *
 * <pre>
 *   63      39 38     20 19 16 15   12 11    7 6     2   1   0
 *   |  hash   |  shape  | age | kind  | slots | size  | self | 0 |
 * </pre>
 *
 * <p>An object of up to 31 words has its size and slot count here. A larger one has size 0 here and
 * a second word for the two. {@code kind} is 0 for a plain object, 1 for a weak record and 2 for an
 * ephemeron. In a byte array it is 8 plus the unused bytes of the last word.
 *
 * <p>A forwarded object's header is a {@linkplain Slot#reference reference} to its copy, which bit
 * 0 tells. {@code self} marks an object that could not be evacuated and stays where it is.
 */
public final class Header {
  /** The shape of the dead objects that fill gaps. */
  public static final int FILLER_SHAPE = 0;

  /** The highest shape id. */
  public static final int MAX_SHAPE = (1 << 19) - 1;

  /** The highest age. */
  public static final int MAX_AGE = 15;

  /** The highest identity hash. 0 means that none has been asked for. */
  public static final int MAX_HASH = (1 << 25) - 1;

  /** The size of the largest object that needs no second word. */
  public static final int MAX_SHORT_SIZE = 31;

  private static final int EPHEMERON = 2;
  private static final int BYTES = 8;

  private static final long SELF_FORWARDED = 0b10;
  private static final int SIZE_SHIFT = 2;
  private static final int SLOTS_SHIFT = 7;
  private static final int KIND_SHIFT = 12;
  private static final int AGE_SHIFT = 16;
  private static final int SHAPE_SHIFT = 20;
  private static final int HASH_SHIFT = 39;

  private Header() {}

  /** Returns the header of a new object of {@code size} words that is not a byte array. */
  public static long of(int shape, long size, long slots) {
    long extent = size <= MAX_SHORT_SIZE ? size << SIZE_SHIFT | slots << SLOTS_SHIFT : 0;
    return (long) shape << SHAPE_SHIFT | extent;
  }

  /** Returns the header of a new byte array of {@code size} words and {@code length} bytes. */
  public static long ofBytes(int shape, long size, long length) {
    return of(shape, size, 0) | (BYTES + (-length & 7)) << KIND_SHIFT;
  }

  /** Makes a plain record's header that of a weak record, given 1, or of an ephemeron, given 2. */
  public static long withWeakSlots(long header, int count) {
    return header | (long) count << KIND_SHIFT;
  }

  /**
   * Returns how many of the object's first slots are weak: 1 in a weak record, 2 in an ephemeron.
   */
  public static int weakSlots(long header) {
    return hasBytes(header) ? 0 : kind(header);
  }

  /** Returns whether the object's second slot lives only while its first does. */
  public static boolean isEphemeron(long header) {
    return kind(header) == EPHEMERON;
  }

  /** Returns whether the object has neither weak slots nor bytes. */
  public static boolean isPlain(long header) {
    return (header & 0xF << KIND_SHIFT) == 0;
  }

  /** Returns the id of the object's shape. */
  public static int shape(long header) {
    return (int) (header >>> SHAPE_SHIFT) & MAX_SHAPE;
  }

  /** Returns whether the object only fills a gap. */
  public static boolean isFiller(long header) {
    return shape(header) == FILLER_SHAPE;
  }

  /** Returns whether the object's raw data is bytes, not words. */
  public static boolean hasBytes(long header) {
    return kind(header) >= BYTES;
  }

  /** Returns how many young pauses the object has survived. */
  public static int age(long header) {
    return (int) header >>> AGE_SHIFT & MAX_AGE;
  }

  /** Returns the header with another age. */
  public static long withAge(long header, int age) {
    return (header & ~((long) MAX_AGE << AGE_SHIFT)) | (long) age << AGE_SHIFT;
  }

  /** Returns the identity hash, or 0 if there is none yet. */
  public static int hash(long header) {
    return (int) (header >>> HASH_SHIFT);
  }

  /** Gives a header that has no identity hash one. */
  public static long withHash(long header, int hash) {
    return header | (long) hash << HASH_SHIFT;
  }

  /** Returns whether the object has been evacuated, or is self-forwarded. */
  public static boolean isForwarded(long header) {
    return (header & (SELF_FORWARDED | 1)) != 0;
  }

  /** Returns the header that forwards to {@code copy}. Nothing else of the old header is left. */
  public static long forwardingTo(long copy) {
    return Slot.reference(copy);
  }

  /** Returns where a forwarded {@code object} now lives. */
  public static long forwardee(long object, long header) {
    return Slot.isReference(header) ? Slot.address(header) : object;
  }

  /** Returns the header that forwards an object to itself. All else in it stays readable. */
  public static long selfForwarded(long header) {
    return header | SELF_FORWARDED;
  }

  /** Undoes {@link #selfForwarded}. */
  public static long unforwarded(long selfForwarded) {
    return selfForwarded & ~SELF_FORWARDED;
  }

  /** Returns the size of an object of up to 31 words, and 0 for a larger one. */
  public static int shortSize(long header) {
    return (int) header >>> SIZE_SHIFT & MAX_SHORT_SIZE;
  }

  /** Returns the slots of an object of up to 31 words, and 0 for a larger one. */
  public static int shortSlots(long header) {
    return (int) header >>> SLOTS_SHIFT & MAX_SHORT_SIZE;
  }

  static int unusedBytes(long header) {
    return kind(header) - BYTES;
  }

  private static int kind(long header) {
    return (int) header >>> KIND_SHIFT & 0xF;
  }
}
