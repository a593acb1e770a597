package dev.gclab.heap;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Finds zeroed words for the mutator. It never collects: that is for {@link Fallbacks}. */
final class Allocator {
  static final long NONE = -1;

  /** Zeroing ahead: a stretch small enough to be in the cache still when objects fill it. */
  private static final long ZEROED_WORDS = 1024;

  private final HeapSpace space;
  private final Memory memory;
  private final Regions regions;
  private final long zeroedWords;

  private @Nullable Region eden;
  private @Nullable Region oldTail;

  /** The other old regions whose tails may be filled before the next pause, the roomiest first. */
  private final Queue<Region> spareTails =
      new PriorityQueue<>(Comparator.comparingLong(Region::freeWords).reversed());

  // The zeroed stretch of eden, HotSpot's TLAB. The region's top lags behind the cursor.
  private long cursor;
  private long limit;

  /** Without {@code buffered}, the fast path always fails, so stress mode sees each allocation. */
  Allocator(HeapSpace space, boolean buffered) {
    this.space = space;
    this.memory = space.memory();
    this.regions = space.regions();
    // No more than half a region, or the fast path could take a humongous object.
    this.zeroedWords = buffered ? Math.min(ZEROED_WORDS, regions.regionWords() / 2) : 0;
  }

  /** The fast path: returns words in eden, or {@link #NONE}. */
  long bump(long words) {
    long object = cursor;
    if (object + words > limit) {
      return NONE;
    }
    cursor = object + words;
    return object;
  }

  /** The slow path: returns {@link #NONE} rather than have more than {@code maxEden} regions. */
  long allocate(long words, int maxEden) {
    if (regions.isHumongous(words)) {
      Region start = regions.claimHumongous(words);
      return start == null ? NONE : prepareOld(start.bottom(), words);
    }
    if (eden == null || cursor + words > eden.end()) {
      Region next =
          regions.count(RegionState.EDEN) < maxEden ? regions.claim(RegionState.EDEN) : null;
      if (next == null) {
        return allocateInOldTail(words);
      }
      publishTop();
      eden = next;
      cursor = next.bottom();
      limit = cursor;
    }
    long newLimit = Math.min(eden.end(), cursor + words + zeroedWords);
    memory.fill(limit, newLimit, 0);
    limit = newLimit;
    return bump(words);
  }

  /**
   * When no region is empty, the room above the old regions' tops is all that is left. This opens
   * all of it at once, or a filling heap would pause once for every region.
   */
  long allocateInRoomiestTail(long words) {
    if (regions.isHumongous(words)) {
      return NONE;
    }
    spareTails.clear();
    spareTails.addAll(regions.matching(region -> region.state() == RegionState.OLD));
    oldTail = spareTails.poll();
    return allocateInOldTail(words);
  }

  /** Brings eden's top up to date, so that the heap can be walked. */
  void publishTop() {
    if (eden != null) {
      eden.setTop(cursor);
    }
  }

  /** Gives up the current regions. Until the slow path runs again, the fast path fails. */
  void retire() {
    publishTop();
    eden = null;
    oldTail = null;
    spareTails.clear();
    cursor = 0;
    limit = 0;
  }

  private long allocateInOldTail(long words) {
    if (oldTail != null && words > oldTail.freeWords()) {
      spareTails.add(oldTail);
      oldTail = spareTails.remove();
    }
    if (oldTail == null || words > oldTail.freeWords()) {
      return NONE;
    }
    long object = oldTail.top();
    oldTail.setTop(object + words);
    return prepareOld(object, words);
  }

  private long prepareOld(long object, long words) {
    space.blockOffsets().record(object, object + words);
    memory.fill(object, object + words, 0);
    return object;
  }
}
