package dev.gclab.heap.work;

import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.Slot;

/**
 * One worker's work list in a trace. The collector pushes the slots of each object that it reaches,
 * and gets those that hold references back one at a time, in no promised order. Those whose
 * referents {@linkplain Tracing need no visit} may be dropped.
 *
 * <p>That is all that a collector needs to know, and any order would be correct. The rest of this
 * class picks a fast order:
 *
 * <ul>
 *   <li><b>Depth first</b> while references lead close by. That follows the order of allocation, so
 *       the processor's own prefetcher keeps ahead.
 *   <li><b>In batches</b> when they lead far away. Such slots wait in the queue, where thieves can
 *       take them, until a {@link SlotBatch} reads many ahead at once.
 * </ul>
 */
public final class Tracer {
  /** What {@link #nextSlot} returns when this worker has no slot left. */
  public static final long NONE = -1;

  /** A reference that leads less than this far, 128 KiB, is followed at once. */
  private static final int NEAR_WORDS = 16384;

  /** If a batch's slots lead to fewer objects each than this, depth first has not paid. */
  private static final int MIN_DEPTH_FIRST_RUN = 8;

  /** Then this many batches do without it, before a small one tries it again. */
  private static final int SCATTERED_BATCHES = 16;

  /** That one has this many slots, so that little is lost if depth first fails again. */
  private static final int TRIAL_SLOTS = 16;

  /** A depth-first run lets thieves have a share each time that it has found this many objects. */
  private static final int MAX_UNSHARED_OBJECTS = 8192;

  /** An object with more slots, such as a long array, goes to the queue whole. */
  private static final int MAX_DEPTH_FIRST_SLOTS = 32;

  final TaskQueue queue;
  private final int worker;
  private final Memory memory;
  private final SlotBatch batch;

  /** The slots to hand out next, from the last down. */
  private final int[] ready = new int[SlotBatch.CAPACITY + MAX_DEPTH_FIRST_SLOTS];

  private int readyCount;

  /** What the slot that was handed out last referred to: where the trace is now. */
  private int position = -NEAR_WORDS;

  private int scatteredBatchesLeft;

  /** How many objects the current batch must lead to, for depth first to have paid. */
  private int objectsExpected;

  /** How many it has led to. */
  private int objectsFound;

  Tracer(int worker, TaskQueue queue, Memory memory, SlotBatch batch) {
    this.worker = worker;
    this.queue = queue;
    this.memory = memory;
    this.batch = batch;
  }

  /** Returns the number of the worker that this list belongs to. */
  public int worker() {
    return worker;
  }

  /** Adds the slots {@code [from, to)}. */
  public void push(long from, long to) {
    int length = (int) (to - from);
    if (length <= 0) {
      return;
    }
    if (isScattered() || length > MAX_DEPTH_FIRST_SLOTS || readyCount > SlotBatch.CAPACITY) {
      queue.push((int) from, (int) to);
    } else {
      pushNearby((int) from, (int) to);
    }
  }

  /** Returns a slot that holds a reference, or {@link #NONE}. */
  public long nextSlot() {
    if (readyCount == 0 && !refill()) {
      return NONE;
    }
    int slot = ready[--readyCount];
    position = (int) Slot.address(memory.load(slot));
    return slot;
  }

  private void pushNearby(int slot, int end) {
    int first = readyCount;
    int count = first;
    int referent = 0;
    do {
      long contents = memory.load(slot);
      if (Slot.isReference(contents)) {
        if (isNear(contents)) {
          referent = (int) Slot.address(contents);
          ready[count++] = slot;
        } else {
          queue.push(slot, slot + 1);
        }
      }
    } while (++slot < end);
    // Children usually lie in the order of their slots. If they lie above where the trace is now,
    // the
    // first is the nearest. Taking it first helps the trace to move through memory in one
    // direction.
    if (count - first > 1 && referent > position) {
      int nearest = ready[first];
      ready[first] = ready[count - 1];
      ready[count - 1] = nearest;
    }
    readyCount = count;
    if (++objectsFound % MAX_UNSHARED_OBJECTS == 0) {
      requeueReady();
    }
  }

  /**
   * Thieves cannot reach the ready slots, and a long depth-first run must not keep them waiting.
   */
  private void requeueReady() {
    for (int i = 0; i < readyCount; i++) {
      queue.push(ready[i], ready[i] + 1);
    }
    readyCount = 0;
  }

  /** Returns whether depth first is off for now, so that every slot goes to the queue. */
  private boolean isScattered() {
    return scatteredBatchesLeft > 0;
  }

  private boolean isNear(long reference) {
    return Math.abs((int) Slot.address(reference) - position) < NEAR_WORDS;
  }

  private boolean refill() {
    while (readyCount == 0) {
      if (!queue.shareOrTakeBack()) {
        return false;
      }
      int slot = TaskQueue.start(queue.peek());
      long contents = memory.load(slot);
      // A slot that was far when it was pushed is near again once a subtree has been traced.
      if (TaskQueue.length(queue.peek()) == 1 && Slot.isReference(contents) && isNear(contents)) {
        ready[readyCount++] = TaskQueue.start(queue.pop());
      } else {
        takeBatch();
      }
    }
    return true;
  }

  /** Each batch decides how its own objects' slots are pushed, by how the last batch fared. */
  private void takeBatch() {
    boolean depthFirstFailed = objectsFound < objectsExpected;
    boolean trial = scatteredBatchesLeft == 1;
    if (depthFirstFailed) {
      scatteredBatchesLeft = SCATTERED_BATCHES;
    } else if (isScattered()) {
      scatteredBatchesLeft--;
    }
    readyCount = batch.fill(ready, queue, trial ? TRIAL_SLOTS : SlotBatch.FULL);
    objectsExpected = isScattered() ? 0 : readyCount * MIN_DEPTH_FIRST_RUN;
    objectsFound = 0;
  }
}
