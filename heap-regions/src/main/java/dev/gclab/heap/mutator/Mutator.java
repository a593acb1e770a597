package dev.gclab.heap.mutator;

import static java.util.Objects.requireNonNull;

import dev.gclab.heap.collector.Collector.Barrier;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.roots.RootArray;
import dev.gclab.heap.roots.RootSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Allocates objects, and loads and stores their fields. It takes and returns the embedder's values.
 *
 * <p>A flat mutator: the words, the stamp and the cursor are fields of this one object, since a
 * chain of loads to reach them would cost more than the access itself. The fast paths of access
 * serve short objects, those of up to 31 words, whose header is the whole check. They leave all
 * else to {@link Fields}.
 */
public final class Mutator extends Epoch {
  /** A new object's first words are zeroed without asking its size, which saves a loop. */
  static final int BLIND_WORDS = 5;

  private static final long[] NO_VALUES = {};

  private final List<String> shapeNames;

  /** Roots for the values of the record that a pause is making room for. */
  private final RootArray initialValues;

  // These change when the heap grows.
  private long[] words = {};
  private @Nullable Fields fields;
  private @Nullable CardTable cards;
  private int logRegionWords;
  private long maxRegularWords;
  private boolean collectorHasBarrier;

  /** Finds the words for an object when the fast path cannot. It may run pauses. */
  private @Nullable LongUnaryOperator slowPath;

  // The rest of the eden region, HotSpot's TLAB. The Allocator sets both.
  int cursor;
  int limit;

  public Mutator(
      int salt,
      RootSet roots,
      List<String> shapeNames,
      Function<String, RuntimeException> staleReference) {
    super(salt, staleReference);
    this.shapeNames = shapeNames;
    this.initialValues = roots.addStrongArray("initial value");
  }

  /** Starts to work on {@code space}, whose memory is {@code words}. */
  public void attachTo(
      long[] words, HeapSpace space, @Nullable Barrier barrier, LongUnaryOperator slowPath) {
    this.fields = new Fields(this, space, barrier, shapeNames);
    this.words = words;
    this.logRegionWords = Long.numberOfTrailingZeros(space.regions().regionWords());
    this.cards = space.cards();
    this.maxRegularWords = space.regions().maxRegularWords();
    this.collectorHasBarrier = barrier != null;
    this.slowPath = slowPath;
  }

  /** Lets go of a closed heap, so that a handle that outlives it does not hold its memory. */
  public void detach() {
    words = NO_VALUES;
    fields = null;
    cards = null;
    slowPath = null;
  }

  /** Returns the general way into objects. */
  public Fields fields() {
    checkUsable();
    return requireNonNull(fields);
  }

  @Override
  void shut() {
    super.shut();
    limit = 0;
  }

  // Allocation. The cursor moves last, so an allocation that stops halfway leaves nothing behind.

  /** Allocates an object of nulls and zeros. */
  public long allocate(long header, long size, long slots) {
    enter();
    int object = cursor;
    if (!fits(header, size, object)) {
      return allocateSlowly(header, size, slots, NO_VALUES);
    }
    format(object, header, (int) size, Slot.NULL, Slot.NULL);
    return commit(object, (int) size);
  }

  /** Allocates a record with two slots set. What is fresh from eden needs no write barrier. */
  public long allocate(long header, long size, long slots, long first, long second) {
    enter();
    int object = cursor;
    if (!fits(header, size, object)) {
      return allocateSlowly(header, size, slots, new long[] {first, second});
    }
    format(object, header, (int) size, toSlot(first), toSlot(second));
    return commit(object, (int) size);
  }

  /** Allocates a record with its first slots set. */
  public long allocate(long header, long size, long slots, long[] values) {
    enter();
    int object = cursor;
    if (!fits(header, size, object)) {
      return allocateSlowly(header, size, slots, values);
    }
    format(object, header, (int) size, Slot.NULL, Slot.NULL);
    for (int i = 0; i < values.length; i++) {
      words[object + 1 + i] = toSlot(values[i]);
    }
    return commit(object, (int) size);
  }

  /** Allocates an array of nulls or zeros. Many have over 31 words, and still fit in eden. */
  public long allocateArray(long header, long size, long slots) {
    enter();
    int object = cursor;
    if (size <= Header.MAX_SHORT_SIZE || size > Math.min(maxRegularWords, limit - object)) {
      return allocate(header, size, slots);
    }
    fields().format(object, header, size, slots);
    return commit(object, (int) size);
  }

  private boolean fits(long header, long size, int object) {
    return Header.shortSize(header) != 0 && (int) size <= limit - object;
  }

  private void format(int object, long header, int size, long first, long second) {
    long[] words = this.words;
    words[object + 4] = 0;
    words[object + 3] = 0;
    words[object + 2] = second;
    words[object + 1] = first;
    words[object] = header;
    if (size > BLIND_WORDS) {
      Arrays.fill(words, object + BLIND_WORDS, object + size, 0);
    }
  }

  private long commit(int object, int size) {
    long reference = toReference(object);
    cursor = object + size;
    leave();
    return reference;
  }

  private long allocateSlowly(long header, long size, long slots, long[] values) {
    checkUsable();
    try {
      initialValues.truncate(0);
      for (long value : values) {
        initialValues.add(toSlot(value));
      }
      long object = requireNonNull(slowPath).applyAsLong(size);
      fields().initialize(object, header, size, slots, initialValues);
      return toReference(object);
    } finally {
      initialValues.truncate(0);
      leave();
    }
  }

  // Access

  public long header(long reference) {
    return words[toAddress(reference)];
  }

  public long loadSlot(long reference, long index) {
    int object = toAddress(reference);
    long[] words = this.words;
    return toValue(
        hasPlainSlot(words[object], index)
            ? words[object + 1 + (int) index]
            : fields().loadSlot(object, index));
  }

  public void storeSlot(long reference, long index, long value) {
    int object = toAddress(reference);
    long contents = toSlot(value);
    int slot = object + 1 + (int) index;
    if (hasPlainSlot(words[object], index) && !collectorHasBarrier) {
      // As in G1, a reference within one region can never lead from old to young.
      if (Slot.isReference(contents)
          && (slot ^ (int) Slot.address(contents)) >>> logRegionWords != 0) {
        requireNonNull(cards).remember(slot, contents);
      }
      words[slot] = contents;
    } else {
      fields().storeSlot(object, index, contents);
    }
  }

  public long loadWord(long reference, long index) {
    return words[word(toAddress(reference), index)];
  }

  public void storeWord(long reference, long index, long word) {
    words[word(toAddress(reference), index)] = word;
  }

  private static boolean hasPlainSlot(long header, long index) {
    return Header.isPlain(header) && index >= 0 && index < Header.shortSlots(header);
  }

  private int word(int object, long index) {
    long header = words[object];
    int first = 1 + Header.shortSlots(header);
    return Header.isPlain(header) && index >= 0 && index < Header.shortSize(header) - first
        ? object + first + (int) index
        : (int) fields().words(object, index, 1);
  }
}
