package dev.gclab.g1.evacuation;

import static dev.gclab.g1.plab.PlabMemory.NONE;
import static dev.gclab.heap.work.TaskQueue.ROUND;

import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.PlabAllocator;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.BlockOffsetTable;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.work.Task;
import dev.gclab.heap.work.TaskQueue;
import dev.gclab.heap.work.WorkStealing;

/** One worker's share of an evacuation: G1's {@code G1ParScanThreadState}. */
final class Evacuator implements WorkStealing.Tracer, HeapRoots.SlotScanner {
  private final Memory memory;
  private final CardTable cards;
  private final BlockOffsetTable blockOffsets;
  private final CollectionSet collectionSet;
  private final Roots.Pass roots;
  private final HeapRoots heapRoots;
  private final PlabAllocator survivor;
  private final PlabAllocator old;
  private final TaskQueue queue;
  private final AgeTable ages = new AgeTable();
  private final long[] batch = new long[ROUND];

  private int tenuringThreshold;
  private long survivingObjects;

  Evacuator(
      HeapSpace space,
      CollectionSet collectionSet,
      Roots.Pass roots,
      HeapRoots heapRoots,
      Destinations destinations,
      int tenuringThreshold,
      TaskQueue queue) {
    this.memory = space.memory();
    this.cards = space.cards();
    this.blockOffsets = space.blockOffsets();
    this.collectionSet = collectionSet;
    this.roots = roots;
    this.heapRoots = heapRoots;
    this.survivor = destinations.allocator(queue.worker(), Destination.YOUNG);
    this.old = destinations.allocator(queue.worker(), Destination.OLD);
    this.tenuringThreshold = tenuringThreshold;
    this.queue = queue;
  }

  @Override
  public void scanRoots() {
    roots.update(object -> collectionSet.contains(object) ? evacuate(object) : object);
    while (heapRoots.scanSome(this)) {
      drain();
    }
  }

  @Override
  public void drain() {
    while (queue.startRound()) {
      if (queue.isScattered()) {
        evacuateBatched();
      } else {
        evacuateDepthFirst();
      }
    }
  }

  private void evacuateDepthFirst() {
    for (int i = 0; i < ROUND && !queue.isEmpty(); i++) {
      process(queue.pop());
    }
  }

  private void evacuateBatched() {
    int count = queue.popBatch(batch);
    for (int i = 0; i < count; i++) {
      process(batch[i]);
    }
  }

  /** A task is a range of a big array's slots, or one slot with the object that it refers to. */
  private void process(long task) {
    if (Task.isRange(task)) {
      scanSlots(Task.rangeStart(task), Task.rangeEnd(task));
    } else {
      updateSlot(Task.slot(task), evacuate(Task.address(task)));
    }
  }

  @Override
  public void scanSlots(long from, long to) {
    pushSlots(from, to);
  }

  /** Queues the slots that refer into the collection set, and returns how many it queued. */
  private int pushSlots(long from, long to) {
    int pushed = 0;
    long end = queue.chunk(from, to);
    for (int slot = (int) from; slot < (int) end; slot++) {
      long contents = memory.load(slot);
      if (Slot.isReference(contents) && collectionSet.contains(Slot.address(contents))) {
        queue.push(Task.of(Slot.address(contents), slot));
        pushed++;
      }
    }
    return pushed;
  }

  AgeTable ages() {
    return ages;
  }

  long survivingObjects() {
    return survivingObjects;
  }

  /** An old slot that still refers to something young needs a dirty card for the next pause. */
  private void updateSlot(long slot, long object) {
    memory.store(slot, Slot.reference(object));
    cards.remember(slot, Slot.reference(object));
  }

  /** Returns where the object lives from now on. */
  private long evacuate(long object) {
    long header = memory.loadAcquire(object);
    return Header.isForwarded(header) ? Header.forwardee(object, header) : copy(object, header);
  }

  /** Copies first and claims afterwards, so that no worker ever waits for another's copy. */
  private long copy(long object, long header) {
    long size = ObjectLayout.size(memory, object, header);
    long copy = Header.age(header) < tenuringThreshold ? allocateInSurvivor(size) : NONE;
    boolean promoted = copy == NONE;
    if (promoted && (copy = old.allocate(size)) == NONE) {
      return leaveInPlace(object, header);
    }
    memory.copy(object, copy, size);

    long winner = memory.compareAndExchange(object, header, Header.forwardingTo(copy));
    if (winner != header) {
      (promoted ? old : survivor).undo(copy, size);
      return Header.forwardee(object, winner);
    }
    if (promoted) {
      memory.store(copy, header);
      blockOffsets.record(copy, copy + size);
    } else {
      int age = Math.min(Header.age(header) + 1, Header.MAX_AGE);
      memory.store(copy, Header.withAge(header, age));
      ages.add(age, size);
    }
    queue.orderNearestFirst(scanObject(copy, header), object);
    return copy;
  }

  private long allocateInSurvivor(long size) {
    long copy = survivor.allocate(size);
    if (copy == NONE && survivor.refillFailed()) {
      // Survivor overflow: asking again in this pause would only fail again.
      tenuringThreshold = 0;
    }
    return copy;
  }

  /** Evacuation failure: the object forwards to itself, unless another worker found room. */
  private long leaveInPlace(long object, long header) {
    long winner = memory.compareAndExchange(object, header, Header.selfForwarded(header));
    if (winner != header) {
      return Header.forwardee(object, winner);
    }
    collectionSet.noteFailure(object);
    scanObject(object, header);
    return object;
  }

  /** Queues the slots of any object that survives, be it young, promoted or left in place. */
  private int scanObject(long object, long header) {
    survivingObjects++;
    return pushSlots(
        ObjectLayout.firstSlot(object, header), ObjectLayout.slotsEnd(memory, object, header));
  }
}
