package dev.gclab.g1.evacuation;

import static dev.gclab.g1.plab.PlabMemory.NONE;

import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.PlabAllocator;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.ReferenceProcessor;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.BlockOffsetTable;
import dev.gclab.heap.region.CardTable;
import dev.gclab.heap.work.Tracer;
import dev.gclab.heap.work.Tracing;

/** One worker's share of an evacuation: G1's {@code G1ParScanThreadState}. */
final class Evacuator implements Tracing.Visitor {
  private final Memory memory;
  private final CardTable cards;
  private final BlockOffsetTable blockOffsets;
  private final CollectionSet collectionSet;
  private final ReferenceProcessor references;
  private final Roots.Pass roots;
  private final HeapRoots heapRoots;
  private final PlabAllocator survivor;
  private final PlabAllocator old;
  private final Tracer tracer;

  private final AgeTable ages = new AgeTable();
  private int tenuringThreshold;
  private long survivingObjects;

  Evacuator(
      HeapSpace space,
      CollectionSet collectionSet,
      ReferenceProcessor references,
      Roots.Pass roots,
      HeapRoots heapRoots,
      Destinations destinations,
      int tenuringThreshold,
      Tracer tracer) {
    this.memory = space.memory();
    this.cards = space.cards();
    this.blockOffsets = space.blockOffsets();
    this.collectionSet = collectionSet;
    this.references = references;
    this.roots = roots;
    this.heapRoots = heapRoots;
    this.survivor = destinations.allocator(tracer.worker(), Destination.YOUNG);
    this.old = destinations.allocator(tracer.worker(), Destination.OLD);
    this.tenuringThreshold = tenuringThreshold;
    this.tracer = tracer;
  }

  @Override
  public void visitRoots() {
    roots.update(object -> collectionSet.contains(object) ? evacuate(object) : object);
    while (heapRoots.pushSome(tracer)) {
      drain();
    }
  }

  @Override
  public void drain() {
    for (long slot; (slot = tracer.nextSlot()) != Tracer.NONE; ) {
      visit(slot);
    }
  }

  private void visit(long slot) {
    long referent = Slot.address(memory.load(slot));
    if (collectionSet.contains(referent)) {
      long updated = Slot.reference(evacuate(referent));
      memory.store(slot, updated);
      // An old slot that still refers to something young needs a dirty card for the next pause.
      cards.remember(slot, updated);
    }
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
    assert !collectionSet.contains(copy) : "a copy lies outside the collection set";
    // If another worker forwards the object meanwhile, this copy is spoilt, but so is our claim.
    memory.copy(object, copy, size);

    long winner = memory.compareAndExchange(object, header, Header.forwardingTo(copy));
    if (winner != header) {
      (promoted ? old : survivor).undo(copy, size);
      return Header.forwardee(object, winner);
    }

    if (promoted) {
      blockOffsets.record(copy, copy + size);
    } else {
      int age = Math.min(Header.age(header) + 1, Header.MAX_AGE);
      memory.store(copy, Header.withAge(header, age));
      ages.add(age, size);
    }
    scan(copy, header);
    return copy;
  }

  private long allocateInSurvivor(long size) {
    long copy = survivor.allocate(size);
    if (copy == NONE && survivor.refillFailed()) {
      // The survivor regions are full, so this worker promotes everything for the rest of the
      // trace.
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
    scan(object, header);
    return object;
  }

  /** Pushes the slots of any object that survives, be it young, promoted or left in place. */
  private void scan(long object, long header) {
    survivingObjects++;
    long firstStrongSlot = references.discover(tracer.worker(), object, header);
    tracer.push(firstStrongSlot, ObjectLayout.slotsEnd(memory, object, header));
  }

  AgeTable ages() {
    return ages;
  }

  long survivingObjects() {
    return survivingObjects;
  }
}
