package dev.gclab.markcompact.traversal;

import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;

/**
 * One worker's list of objects to mark. The marker adds the roots, and what each newly marked
 * object refers to. Every unmarked one comes out of some worker's list, in no promised order, and
 * some marked ones do too. From one {@link #refill} to the next all lie in one region, in which no
 * other worker marks meanwhile. So marking needs no atomics.
 */
public final class WorkList {
  /** Above this height, even the objects in the claimed region are sent off to wait. */
  private static final int MAX_HEIGHT = Batch.CAPACITY;

  /** A batch that leads to no more words than this within its region has led to little. */
  private static final int FEW_WORDS = 64;

  private final Frontier frontier;
  private final Memory memory;
  private final int worker;
  private final int logRegionWords;
  private final Outbox outbox;
  private final Claim claim;
  private final Batch batch;

  /** Objects in the claimed region. */
  private final int[] stack = new int[MAX_HEIGHT + Header.MAX_SHORT_SIZE];

  private int height;

  // The next batch is likely to be like the last, so these three steer its read-ahead.
  private int batchSize = 1;

  /** The words of the short objects that the batch has led to, its own included. */
  private int words;

  /**
   * The sum of the distances from each parent to its last child. It is negative if references lead
   * down.
   */
  private long drift;

  /** Creates a list for one trace. */
  public WorkList(Frontier frontier, int worker) {
    this.frontier = frontier;
    this.memory = frontier.memory;
    this.worker = worker;
    this.logRegionWords = frontier.logRegionWords;
    this.outbox = new Outbox(frontier, worker);
    this.claim = new Claim(frontier, outbox, worker);
    this.batch = new Batch(memory);
  }

  /** Adds an object that a root refers to. */
  public void addRoot(long object) {
    if (outbox.isFull()) {
      outbox.send();
    }
    outbox.add((int) object);
  }

  /** Adds what the strong slots of the object that was popped last refer to. */
  public void addReferents(long object, long header) {
    words += Header.shortSize(header);
    boolean isShort = Header.shortSize(header) != 0;
    int slots = Header.shortSlots(header);
    if (isShort && slots == 0) {
      return; // Many objects have no slots, and can skip the checks for room.
    }
    if (isShort && height <= MAX_HEIGHT && !outbox.isFull()) {
      // Weak slots come first, and are stepped over.
      int weakSlots = Header.weakSlots(header);
      addDepthFirst((int) object + weakSlots, slots - weakSlots);
    } else {
      addToWait(object, header);
    }
  }

  /** Fills the empty list. Returns false if there is nothing that this worker could mark now. */
  public boolean refill() {
    assert isEmpty() : "a claim is kept while the stack has objects from its region";
    if (!claim.fill(batch, words <= FEW_WORDS)) {
      return false;
    }
    int lastReach = words / batchSize;
    boolean ledDown = drift < 0;
    batch.readAhead(lastReach, ledDown);
    height = batchSize = batch.moveTo(stack, ledDown);
    words = 0;
    drift = 0;
    return true;
  }

  /** Returns the first address of the region that the objects lie in, until the next refill. */
  public long regionBottom() {
    return claim.regionBottom();
  }

  /** Returns whether {@link #pop} has nothing more before the next {@link #refill}. */
  public boolean isEmpty() {
    return height == 0;
  }

  /** Removes an object, and returns its address. */
  public long pop() {
    return stack[--height];
  }

  /**
   * Takes the slots that follow the word {@code before}. It stacks the referents that lie in the
   * same region, and the others will have to wait.
   */
  private void addDepthFirst(int before, int slots) {
    int first = height;
    int next = first;
    int slot = before;
    // This counts by shifting a bit. Given a plain count, the JIT prepares for a long loop, and for
    // two or three slots that costs more than the loop.
    for (int left = 1 << slots; (left >>>= 1) != 0; ) {
      long contents = memory.load(++slot);
      if (Slot.isReference(contents)) {
        int referent = (int) Slot.address(contents);
        if ((referent ^ before) >>> logRegionWords == 0) {
          stack[next++] = referent;
        } else {
          outbox.add(referent);
        }
      }
    }
    if (next != first) {
      height = next;
      putNearestOnTop(before, first, next - 1);
    }
  }

  /**
   * Children usually lie in the order of their slots. If they lie above their parent, the first is
   * the nearest, and taking it first helps the trace to move through memory in one direction.
   */
  private void putNearestOnTop(int parent, int first, int last) {
    int lastChild = stack[last];
    drift += lastChild - parent;
    if (lastChild > parent) {
      stack[last] = stack[first];
      stack[first] = lastChild;
    }
  }

  private void addToWait(long object, long header) {
    int from = (int) ObjectLayout.firstStrongSlot(object, header);
    int to = (int) ObjectLayout.slotsEnd(memory, object, header);
    outbox.addReferents(frontier.shareChunks(from, to, worker), to);
  }
}
