package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.gclab.heap.collector.Goal;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.mutator.Mutator;
import dev.gclab.heap.mutator.StackRoom;
import dev.gclab.heap.policy.Pauses;
import dev.gclab.heap.policy.Policy;
import dev.gclab.heap.policy.Settings;
import dev.gclab.heap.policy.Verification;
import dev.gclab.heap.roots.HandleTable;
import dev.gclab.heap.roots.RootSet;
import dev.gclab.heap.verify.Verifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A garbage-collected heap, for one thread at a time.
 *
 * <p>Objects are named by {@linkplain Values references}, which are plain {@code long}s. Only the
 * methods that allocate or collect <b>may move objects</b>. After such a call, any reference that
 * was not in a {@link Handle}, a {@link RootStack} or another object may be stale, and using it
 * then throws {@link StaleReferenceException}.
 *
 * <p>Allocation throws {@link HeapExhaustedException} when no collection makes room. Access outside
 * an object, or to a kind of field that it lacks, throws {@link IndexOutOfBoundsException}. Use
 * after {@link #close}, from a listener or by two threads at once throws {@link
 * IllegalStateException}. A {@link StackOverflowError} leaves the heap whole.
 */
public final class Heap implements AutoCloseable {
  /** Longer than any heap, and short enough that no size overflows. */
  private static final long ABSURD_LENGTH = 1L << 56;

  private static final String CLOSED = "the heap is closed";

  private final HeapInfo info;
  private final Shapes shapes = new Shapes();
  private final RootSet roots = new RootSet();
  private final HandleTable handles = new HandleTable(roots.addStrongArray("handle"));
  private final HandleTable weakHandles = new HandleTable(roots.weakArray());
  private final WeakReferences weakReferences = new WeakReferences(this);
  private final Ephemerons ephemerons = new Ephemerons(this);
  private final Mutator mutator;
  private final Verification verification;
  private final Pauses pauses;

  /** Holds the words and their side tables, so a closed heap has none. */
  private @Nullable Policy policy;

  /** Seeded alike in every heap, so that a run with one worker repeats exactly. */
  private final SplittableRandom hashes = new SplittableRandom(0);

  private long pausesAtLastTake;

  Heap(Settings settings, int salt) {
    info = settings.info();
    mutator = new Mutator(salt, roots, shapes.names(), StaleReferenceException::new);
    verification =
        new Verification(settings, roots, shapes.names(), HeapVerificationException::new);
    pauses = new Pauses(settings, roots, mutator, verification);
    policy = new Policy(settings, roots, mutator, pauses, HeapExhaustedException::new);
  }

  /** Starts the settings of a heap of {@code bytes}, rounded up to whole regions. */
  public static HeapBuilder builder(long bytes) {
    return new HeapBuilder(bytes);
  }

  // Allocation

  /** Returns where this heap's shapes are declared. */
  public Shapes shapes() {
    return shapes;
  }

  /** Allocates a record of nulls and zeros. <b>May move objects.</b> */
  public long allocate(Shape record) {
    shapes.checkRecord(record, 0);
    return mutator.allocate(record.header, record.size, record.recordSlots);
  }

  /** Allocates a record with its first two slots set. <b>May move objects</b>, these included. */
  public long allocate(Shape record, long first, long second) {
    shapes.checkRecord(record, 2);
    return mutator.allocate(record.header, record.size, record.recordSlots, first, second);
  }

  /**
   * Allocates a record with its first slots set to {@code values}, which need no handles during the
   * call. <b>May move objects</b>, these included.
   */
  public long allocate(Shape record, long... values) {
    shapes.checkRecord(record, values.length);
    return mutator.allocate(record.header, record.size, record.recordSlots, values);
  }

  /** Allocates an array of {@code length} nulls or zeros. <b>May move objects.</b> */
  public long allocateArray(Shape array, long length) {
    shapes.checkArray(array);
    checkArgument(length >= 0, "the length %s is negative", length);
    if (length > ABSURD_LENGTH) {
      throw new HeapExhaustedException("no heap has room for an array of " + length + " elements");
    }
    if (array.kind() == Shape.Kind.BYTE_ARRAY) {
      long size = ObjectLayout.sizeFor((length + Long.BYTES - 1) / Long.BYTES);
      return mutator.allocateArray(Header.ofBytes(array.id(), size, length), size, 0);
    }
    long size = ObjectLayout.sizeFor(length);
    long slots = array.kind() == Shape.Kind.REFERENCE_ARRAY ? length : 0;
    return mutator.allocateArray(Header.of(array.id(), size, slots), size, slots);
  }

  /** Allocates a byte array that holds a copy of {@code bytes}. <b>May move objects.</b> */
  public long allocateBytes(Shape byteArray, byte[] bytes) {
    checkBytes(byteArray);
    long array = allocateArray(byteArray, bytes.length);
    writeBytes(array, 0, bytes, 0, bytes.length);
    return array;
  }

  // Objects

  /** Returns the value in a slot of a record or a reference array. */
  public long getSlot(long object, long index) {
    return mutator.loadSlot(object, index);
  }

  /** Stores a value in a slot of a record or a reference array. */
  public void setSlot(long object, long index, long value) {
    mutator.storeSlot(object, index, value);
  }

  /** Returns a raw word of a record or a word array. A record's raw words count from 0 too. */
  public long getWord(long object, long index) {
    return mutator.loadWord(object, index);
  }

  /** Stores a raw word, which collectors never look at, in a record or a word array. */
  public void setWord(long object, long index, long word) {
    mutator.storeWord(object, index, word);
  }

  /** Returns a raw word as a double. */
  public double getDouble(long object, long index) {
    return Double.longBitsToDouble(getWord(object, index));
  }

  /** Stores a double, bit for bit, as a raw word. */
  public void setDouble(long object, long index, double value) {
    setWord(object, index, Double.doubleToRawLongBits(value));
  }

  /** Returns an element of a byte array. */
  public byte getByte(long array, long index) {
    return memory().loadByte(bytes(array, index, 1));
  }

  /** Stores an element of a byte array. */
  public void setByte(long array, long index, byte value) {
    memory().storeByte(bytes(array, index, 1), value);
  }

  /** Returns a copy of a whole byte array. */
  public byte[] readBytes(long array) {
    checkBytes(shapeOf(array));
    byte[] bytes = new byte[Math.toIntExact(length(array))];
    readBytes(array, 0, bytes, 0, bytes.length);
    return bytes;
  }

  /** Copies {@code count} bytes from {@code array} at {@code index} to {@code target}. */
  public void readBytes(long array, long index, byte[] target, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, target.length);
    memory().loadBytes(bytes(array, index, count), target, offset, count);
  }

  /** Copies {@code count} bytes from {@code source} to {@code array} at {@code index}. */
  public void writeBytes(long array, long index, byte[] source, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, source.length);
    memory().storeBytes(bytes(array, index, count), source, offset, count);
  }

  /** Orders two byte arrays as {@link Arrays#compareUnsigned(byte[], byte[])} does: 0 if equal. */
  public int compareBytes(long first, long second) {
    checkBytes(shapeOf(first));
    checkBytes(shapeOf(second));
    long common = Math.min(length(first), length(second));
    int order = memory().compareBytes(bytes(first, 0, common), bytes(second, 0, common), common);
    return order != 0 ? order : Long.compare(length(first), length(second));
  }

  /** Returns what {@link Arrays#hashCode(byte[])} would for the contents of a byte array. */
  public int hashBytes(long array) {
    checkBytes(shapeOf(array));
    return memory().hashBytes(bytes(array, 0, 0), length(array));
  }

  /** Copies elements between two arrays of one kind, or within one, as System.arraycopy does. */
  public void copy(long source, long sourceIndex, long target, long targetIndex, long count) {
    Shape.Kind kind = shapeOf(source).kind();
    checkArgument(
        kind != Shape.Kind.RECORD && kind == shapeOf(target).kind(),
        "%s and %s are not arrays of one kind",
        shapeOf(source),
        shapeOf(target));
    mutator
        .fields()
        .copy(
            mutator.toAddress(source),
            sourceIndex,
            mutator.toAddress(target),
            targetIndex,
            count,
            kind == Shape.Kind.REFERENCE_ARRAY);
  }

  /** Returns the shape that the object was allocated with. */
  public Shape shapeOf(long object) {
    return shapes.get(Header.shape(mutator.header(object)));
  }

  /** Returns whether {@code value} is an object of {@code shape}: false for null and integers. */
  public boolean hasShape(long value, Shape shape) {
    shapes.checkOwn(shape);
    return Slot.isReference(mutator.toSlot(value))
        && Header.shape(mutator.header(value)) == shape.id();
  }

  /** Returns the number of elements in an array. */
  public long length(long array) {
    shapes.checkArray(shapeOf(array));
    return mutator.fields().length(mutator.toAddress(array));
  }

  /** Returns the bytes that the object takes, its header included. */
  public long sizeInBytes(long object) {
    return ObjectLayout.size(memory(), mutator.toAddress(object), mutator.header(object))
        * Long.BYTES;
  }

  /** Returns a positive 25-bit hash that stays with the object wherever it moves. */
  public int identityHash(long object) {
    long header = mutator.header(object);
    if (Header.hash(header) == 0) {
      header = Header.withHash(header, 1 + hashes.nextInt(Header.MAX_HASH));
      memory().store(mutator.toAddress(object), header);
    }
    return Header.hash(header);
  }

  private Memory memory() {
    return mutator.fields().memory();
  }

  private long bytes(long array, long index, long count) {
    return mutator.fields().bytes(mutator.toAddress(array), index, count);
  }

  private static void checkBytes(Shape shape) {
    checkArgument(shape.kind() == Shape.Kind.BYTE_ARRAY, "%s is no byte array", shape);
  }

  // Roots

  /** Returns a handle that keeps {@code value} alive until it is closed. */
  public Handle globalHandle(long value) {
    StackRoom.toClose();
    Handle handle = new Handle(mutator, handles);
    handle.open(value);
    return handle;
  }

  /** Opens a scope for handles that live as long as a block of code. */
  public HandleScope openScope() {
    StackRoom.toClose();
    mutator.checkUsable();
    return new HandleScope(mutator, handles);
  }

  /** Returns a handle that follows {@code value} without keeping it alive. */
  public WeakHandle weakHandle(long value) {
    StackRoom.toClose();
    WeakHandle handle = new WeakHandle(mutator, weakHandles);
    handle.open(value);
    handle.set(value);
    return handle;
  }

  /** Returns the open weak handles that pauses have cleared since the last call. */
  public List<WeakHandle> takeClearedHandles() {
    StackRoom.toClose();
    mutator.checkUsable();
    long now = pauses.count();
    List<WeakHandle> cleared =
        now == pausesAtLastTake ? List.of() : weakHandles.takeCleared(WeakHandle.class);
    pausesAtLastTake = now;
    return cleared;
  }

  /** Returns where weak references, which are objects and fit in slots, are made and read. */
  public WeakReferences weakReferences() {
    return weakReferences;
  }

  /** Returns where ephemerons, the entries of weak maps, are made and read. */
  public Ephemerons ephemerons() {
    return ephemerons;
  }

  /** Returns an empty stack whose values stay alive until it is closed. */
  public RootStack newRootStack() {
    StackRoom.toClose();
    return new RootStack(mutator, roots);
  }

  // Pauses

  /** Runs a full pause. <b>May move objects.</b> */
  public Pause collect() {
    return pause(PauseKind.FULL, Cause.EXPLICIT, Goal.FREE_GARBAGE);
  }

  /** Runs a young pause. <b>May move objects.</b> */
  public Pause collectYoung() {
    return pause(PauseKind.YOUNG, Cause.EXPLICIT, Goal.FREE_GARBAGE);
  }

  /** Runs the slower, last-ditch full pause that leaves the most room. <b>May move objects.</b> */
  public Pause compact() {
    return pause(PauseKind.FULL, Cause.LAST_DITCH, Goal.PACK_TIGHTLY);
  }

  private Pause pause(PauseKind kind, Cause cause, Goal goal) {
    mutator.enter();
    try {
      return policy().collect(kind, cause, goal);
    } finally {
      mutator.leave();
    }
  }

  /** Keeps pauses from running until the scope is closed. */
  public NoPauseScope forbidPauses() {
    StackRoom.toClose();
    mutator.checkUsable();
    return new NoPauseScope(pauses);
  }

  // Watching

  /**
   * Checks the whole heap, and counts what is reachable.
   *
   * @throws HeapVerificationException naming the first fault, with its path from a root
   */
  public LiveSet verify() {
    StackRoom.forPause();
    mutator.checkUsable();
    try {
      Verifier now = verification.now(space());
      return new LiveSet(now.reachableObjects(), now.reachableWords() * Long.BYTES);
    } catch (HeapVerificationException e) {
      mutator.end("the heap cannot be used, since " + e.getMessage());
      throw e;
    }
  }

  /** Tells {@code listener} of every pause from now on. */
  public void addListener(GcListener listener) {
    mutator.checkUsable();
    listener.attached(info);
    pauses.addListener(listener);
  }

  /** Returns the heap's sizes and workers. */
  public HeapInfo info() {
    return info;
  }

  /** Returns the bytes that objects take, dead ones included. */
  public long usedBytes() {
    return policy().usedBytes();
  }

  /** Returns how many pauses have run. */
  public long pauseCount() {
    return pauses.count();
  }

  /**
   * Returns the raw heap, for listeners and tools. It can be walked until the next allocation, and
   * is replaced when the heap grows. A closed heap has none.
   */
  public HeapSpace space() {
    return policy().space();
  }

  /** Stops the workers, tells the listeners and frees the memory. Closing again does nothing. */
  @Override
  public void close() {
    if (policy == null) {
      return;
    }
    StackRoom.forPause();
    mutator.checkNotPaused();
    mutator.end(CLOSED);
    mutator.detach();
    try {
      policy.stopWorkers();
      pauses.tellClosed();
    } finally {
      policy = null;
    }
  }

  private Policy policy() {
    checkState(policy != null, CLOSED);
    return policy;
  }
}
