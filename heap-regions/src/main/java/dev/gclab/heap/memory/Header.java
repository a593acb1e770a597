package dev.gclab.heap.memory;

/**
 * The first word of an object.
 *
 * <pre>
 *   63      39 38     20 19 16 15   12 11    7 6     2   1   0
 *   |  hash   |  shape  | age | bytes | slots | size  | self | 0 |
 * </pre>
 *
 * <p>An object of up to 31 words has its size and slot count here. A larger one has size 0 here and
 * a second word for the two. {@code bytes} is 0, or in a byte array one more than the unused bytes
 * of the last word.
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

  static final int MAX_SHORT_SIZE = 31;

  private static final long SELF_FORWARDED = 0b10;
  private static final int SIZE_SHIFT = 2;
  private static final int SLOTS_SHIFT = 7;
  private static final int BYTES_SHIFT = 12;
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
    return of(shape, size, 0) | ((-length & 7) + 1) << BYTES_SHIFT;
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
    return unusedBytes(header) >= 0;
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

  static int shortSize(long header) {
    return (int) header >>> SIZE_SHIFT & MAX_SHORT_SIZE;
  }

  static int shortSlots(long header) {
    return (int) header >>> SLOTS_SHIFT & MAX_SHORT_SIZE;
  }

  static int unusedBytes(long header) {
    return ((int) header >>> BYTES_SHIFT & 0xF) - 1;
  }
}
