package dev.gclab.heap;

import static com.google.common.base.Preconditions.checkArgument;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.region.BlockOffsetTable;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.region.Regions;
import dev.gclab.heap.roots.RootSet;
import dev.gclab.heap.work.Workers;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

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
 * after {@link #close}, or from a listener, throws {@link IllegalStateException}.
 */
public final class Heap implements AutoCloseable {
  private final HeapInfo info;
  private final HeapSpace space;
  private final Memory memory;
  private final Epoch epoch;
  private final Shapes shapes = new Shapes();
  private final RootSet roots = new RootSet();
  private final Handles handles;
  private final WeakReferences weakReferences;
  private final Fields fields;
  private final Allocator allocator;
  private final Verification verification;
  private final Pauses pauses;
  private final Fallbacks fallbacks;
  private final Factory factory;

  /** Seeded alike in every heap, so that a run with one worker repeats exactly. */
  private final SplittableRandom hashes = new SplittableRandom(0);

  Heap(HeapBuilder settings, int salt) {
    this.info = settings.info();
    this.space = newSpace(info, roots);
    this.memory = space.memory();
    this.epoch = new Epoch(salt);
    this.handles = new Handles(epoch, roots);
    this.weakReferences = new WeakReferences(this, handles);
    this.fields = new Fields(space, shapes);
    this.allocator = new Allocator(space, /* buffered= */ !settings.stress);
    this.verification = new Verification(space, roots, shapes, settings.verify);
    this.pauses = new Pauses(space, epoch, allocator, verification, settings.stress);
    this.fallbacks = new Fallbacks(space, allocator, pauses, settings.stress);
    this.factory =
        new Factory(
            memory,
            epoch,
            shapes,
            fields,
            allocator,
            fallbacks,
            roots.addStrongArray("initial value"));
    settings.collectors.values().forEach(pauses::install);
  }

  private static HeapSpace newSpace(HeapInfo info, RootSet roots) {
    long regionBytes = info.regionBytes();
    Regions regions =
        new Regions((int) (info.capacityBytes() / regionBytes), regionBytes / Long.BYTES);
    return new HeapSpace(
        new Memory(regions.capacityWords()),
        regions,
        new CardTable(regions),
        new BlockOffsetTable(regions),
        roots,
        new Workers(info.workers()),
        (int) (info.youngBytes() / regionBytes));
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
    return epoch.toReference(factory.record(record));
  }

  /** Allocates a record with its first two slots set. <b>May move objects</b>, these included. */
  public long allocate(Shape record, long first, long second) {
    return epoch.toReference(factory.record(record, first, second));
  }

  /**
   * Allocates a record with its first slots set to {@code values}, which need no handles during the
   * call. <b>May move objects</b>, these included.
   */
  public long allocate(Shape record, long... values) {
    return epoch.toReference(factory.record(record, values));
  }

  /** Allocates an array of {@code length} nulls or zeros. <b>May move objects.</b> */
  public long allocateArray(Shape array, long length) {
    return epoch.toReference(factory.array(array, length));
  }

  /** Allocates a byte array that holds a copy of {@code bytes}. <b>May move objects.</b> */
  public long allocateBytes(Shape byteArray, byte[] bytes) {
    return epoch.toReference(factory.byteArray(byteArray, bytes));
  }

  // Objects

  /** Returns the value in a slot of a record or a reference array. */
  public long getSlot(long object, long index) {
    return epoch.toValue(fields.loadSlot(epoch.toAddress(object), index));
  }

  /** Stores a value in a slot of a record or a reference array. */
  public void setSlot(long object, long index, long value) {
    fields.storeSlot(epoch.toAddress(object), index, epoch.toSlot(value));
  }

  /** Returns a raw word of a record or a word array. A record's raw words count from 0 too. */
  public long getWord(long object, long index) {
    return fields.loadWord(epoch.toAddress(object), index);
  }

  /** Stores a raw word, which collectors never look at, in a record or a word array. */
  public void setWord(long object, long index, long word) {
    fields.storeWord(epoch.toAddress(object), index, word);
  }

  /** Returns an element of a byte array. */
  public byte getByte(long array, long index) {
    return memory.loadByte(fields.bytes(epoch.toAddress(array), index, 1));
  }

  /** Stores an element of a byte array. */
  public void setByte(long array, long index, byte value) {
    memory.storeByte(fields.bytes(epoch.toAddress(array), index, 1), value);
  }

  /** Returns a copy of a whole byte array. */
  public byte[] readBytes(long array) {
    Shape shape = shapeOf(array);
    checkArgument(shape.kind() == Shape.Kind.BYTE_ARRAY, "%s is no byte array", shape);
    byte[] bytes = new byte[Math.toIntExact(length(array))];
    readBytes(array, 0, bytes, 0, bytes.length);
    return bytes;
  }

  /** Copies {@code count} bytes from {@code array} at {@code index} to {@code target}. */
  public void readBytes(long array, long index, byte[] target, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, target.length);
    memory.loadBytes(fields.bytes(epoch.toAddress(array), index, count), target, offset, count);
  }

  /** Copies {@code count} bytes from {@code source} to {@code array} at {@code index}. */
  public void writeBytes(long array, long index, byte[] source, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, source.length);
    memory.storeBytes(fields.bytes(epoch.toAddress(array), index, count), source, offset, count);
  }

  /** Copies elements between two arrays of one kind, or within one, as System.arraycopy does. */
  public void copy(long source, long sourceIndex, long target, long targetIndex, long count) {
    fields.copy(epoch.toAddress(source), sourceIndex, epoch.toAddress(target), targetIndex, count);
  }

  /** Returns the shape that the object was allocated with. */
  public Shape shapeOf(long object) {
    return fields.shapeOf(epoch.toAddress(object));
  }

  /** Returns whether {@code value} is an object of {@code shape}: false for null and integers. */
  public boolean hasShape(long value, Shape shape) {
    shapes.checkOwn(shape);
    return Values.isReference(epoch.toSlot(value)) && shapeOf(value) == shape;
  }

  /** Returns the number of elements in an array. */
  public long length(long array) {
    return fields.length(epoch.toAddress(array));
  }

  /** Returns the bytes that the object takes, its header included. */
  public long sizeInBytes(long object) {
    return space.sizeOf(epoch.toAddress(object)) * Long.BYTES;
  }

  /** Returns a positive 25-bit hash that stays with the object wherever it moves. */
  public int identityHash(long object) {
    long address = epoch.toAddress(object);
    long header = memory.load(address);
    if (Header.hash(header) == 0) {
      header = Header.withHash(header, 1 + hashes.nextInt(Header.MAX_HASH));
      memory.store(address, header);
    }
    return Header.hash(header);
  }

  // Roots

  /** Returns a handle that keeps {@code value} alive until it is closed. */
  public Handle globalHandle(long value) {
    return handles.global(value);
  }

  /** Opens a scope for handles that live as long as a block of code. */
  public HandleScope openScope() {
    return handles.openScope();
  }

  /** Returns a handle that follows {@code value} without keeping it alive. */
  public WeakHandle weakHandle(long value) {
    return handles.weak(value);
  }

  /** Returns the open weak handles that pauses have cleared since the last call. */
  public List<WeakHandle> takeClearedHandles() {
    return handles.takeCleared(pauses.count());
  }

  /** Returns where weak references, which are objects and fit in slots, are made and read. */
  public WeakReferences weakReferences() {
    return weakReferences;
  }

  /** Returns an empty stack whose values stay alive until it is closed. */
  public RootStack newRootStack() {
    return new RootStack(epoch, roots);
  }

  // Pauses

  /** Runs a full pause. <b>May move objects.</b> */
  public Pause collect() {
    return fallbacks.collect(PauseKind.FULL, Cause.EXPLICIT);
  }

  /** Runs a young pause. <b>May move objects.</b> */
  public Pause collectYoung() {
    return fallbacks.collect(PauseKind.YOUNG, Cause.EXPLICIT);
  }

  /** Runs the slower, last-ditch full pause that leaves the most room. <b>May move objects.</b> */
  public Pause compact() {
    return fallbacks.collect(PauseKind.FULL, Cause.LAST_DITCH);
  }

  /** Keeps pauses from running until the scope is closed. */
  public NoPauseScope forbidPauses() {
    epoch.checkUsable();
    return new NoPauseScope(pauses);
  }

  // Watching

  /**
   * Checks the whole heap, and counts what is reachable.
   *
   * @throws HeapVerificationException naming the first fault, with its path from a root
   */
  public LiveSet verify() {
    epoch.checkUsable();
    allocator.publishTop();
    try {
      return verification.now();
    } catch (HeapVerificationException e) {
      refuseUse("the heap cannot be used, since " + e.getMessage());
      throw e;
    }
  }

  /** Tells {@code listener} of every pause from now on. */
  public void addListener(GcListener listener) {
    epoch.checkUsable();
    listener.attached(info);
    pauses.listeners().add(listener);
  }

  /** Returns the heap's sizes and workers. */
  public HeapInfo info() {
    return info;
  }

  /** Returns the bytes that objects take, dead ones included. */
  public long usedBytes() {
    return pauses.usedBytes();
  }

  /** Returns how many pauses have run. */
  public long pauseCount() {
    return pauses.count();
  }

  /** Returns the raw heap, for listeners and tools. It can be walked until the next allocation. */
  public HeapSpace space() {
    allocator.publishTop();
    return space;
  }

  /** Stops the workers and tells the listeners. Closing again does nothing. */
  @Override
  public void close() {
    epoch.checkNotPaused();
    refuseUse("the heap is closed");
    space.workers().close();
    List<GcListener> listeners = List.copyOf(pauses.listeners());
    pauses.listeners().clear();
    tellClosed(listeners);
  }

  /** One listener's failure must not cost another its last chance to flush. */
  private static void tellClosed(List<GcListener> listeners) {
    if (!listeners.isEmpty()) {
      try {
        listeners.get(0).heapClosed();
      } finally {
        tellClosed(listeners.subList(1, listeners.size()));
      }
    }
  }

  private void refuseUse(String reason) {
    allocator.retire();
    epoch.end(reason);
  }
}
