package dev.gclab.markcompact.traversal;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.work.Termination;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.MarkBitmap;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;

/** All that the workers have found and not yet marked, unless it is still in their own hands. */
public final class Frontier {
  static final int NO_REGION = -1;

  /** Array chunking: a long array is scanned this many slots at a time, by any worker. */
  private static final int CHUNK_SLOTS = 4096;

  private record Chunk(int firstSlot, int finder) {}

  final Memory memory;
  final int logRegionWords;

  /**
   * The regions are dealt out to these in turn, and so are the workers. Their number is a power of
   * two.
   */
  final RegionQueue[] queues;

  private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();
  private final LongAdder steals = new LongAdder();

  /** By region, 1 while a worker has claimed it. */
  private final AtomicIntegerArray claimed;

  private final Termination termination = new Termination();

  /**
   * Creates a frontier that serves every pause of {@code space}.
   *
   * @param marks only read, to drop the objects that are marked already
   * @param scratch a bit for each word, all clear. Each trace leaves them so
   */
  public Frontier(HeapSpace space, MarkBitmap marks, MarkBitmap scratch, CellDecoder decoder) {
    this.memory = space.memory();
    this.logRegionWords = Long.numberOfTrailingZeros(space.regions().regionWords());
    this.claimed = new AtomicIntegerArray(space.regions().count());
    this.queues = new RegionQueue[Integer.highestOneBit(space.workers().count())];

    for (int i = 0; i < queues.length; i++) {
      WaitingObjects waiting =
          new WaitingObjects(scratch, marks, decoder, logRegionWords, queues.length);
      queues[i] =
          new RegionQueue(space.regions(), waiting, new Inbox(memory.size() / queues.length));
    }
  }

  /**
   * Takes one worker through a trace: first {@code start}, and then {@code drain} whenever the
   * others have found more. Both must end with their {@link WorkList} out of objects.
   */
  public void work(Runnable start, Runnable drain) {
    termination.work(start, this::hasWork, drain);
  }

  /** Returns how often a worker took what was meant for another, since the last call. */
  public long takeSteals() {
    return steals.sumThenReset();
  }

  /** Takes whole chunks off the slots {@code [from, to)}, and returns where the rest start. */
  int shareChunks(int from, int to, int worker) {
    for (; to - from > CHUNK_SLOTS; from += CHUNK_SLOTS) {
      chunks.add(new Chunk(from, worker));
    }
    return from;
  }

  /**
   * Arrays come before regions, so that one sweep of a region finds all that they lead to there.
   */
  void scanChunks(Outbox outbox, int worker) {
    for (Chunk chunk; (chunk = chunks.poll()) != null; ) {
      outbox.addReferents(chunk.firstSlot(), chunk.firstSlot() + CHUNK_SLOTS);
      if (chunk.finder() != worker) {
        steals.increment();
      }
    }
  }

  RegionQueue queueOf(int regionOrWorker) {
    return queues[regionOrWorker & (queues.length - 1)];
  }

  /**
   * Claims a region where objects wait, or returns {@link #NO_REGION}. A worker prefers its own
   * queue, so that those regions' bitmaps stay in its own cache.
   */
  int claimQueuedRegion(int worker) {
    for (int i = 0; i < queues.length; i++) {
      int region = queueOf(worker + i).poll(this::tryClaim);
      if (region != NO_REGION) {
        if (i > 0) {
          steals.increment();
        }
        return region;
      }
    }
    return NO_REGION;
  }

  boolean tryClaim(int region) {
    return claimed.compareAndSet(region, 0, 1);
  }

  /** Whoever claims the region next sees the marks that were set in it. */
  void release(int region) {
    assert claimed.get(region) == 1 : "only a claimed region is released";
    claimed.setRelease(region, 0);
  }

  private boolean hasWork() {
    return !chunks.isEmpty()
        || Arrays.stream(queues)
            .anyMatch(queue -> queue.hasWork(region -> claimed.get(region) == 0));
  }
}
