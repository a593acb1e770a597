package dev.gclab.g1.evacuation;

import static dev.gclab.heap.region.CardTable.CARD_WORDS;

import com.google.common.primitives.Longs;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.work.Task;
import java.util.concurrent.atomic.AtomicInteger;

/** The slots on dirty cards: the only places in the old generation that can lead into the young. */
final class HeapRoots {
  /** Longer runs of dirty cards are cut up, so that workers can share a big array. */
  private static final long MAX_RUN_WORDS = 16 * CARD_WORDS;

  private static final int RUNS_PER_CLAIM = 16;

  private final HeapSpace space;
  private final Memory memory;
  private final AtomicInteger unclaimed = new AtomicInteger();

  /** The dirty addresses, as {@linkplain Task#range ranges}. */
  private long[] runs = new long[RUNS_PER_CLAIM];

  private int runCount;
  private long dirtyCards;

  HeapRoots(HeapSpace space) {
    this.space = space;
    this.memory = space.memory();
  }

  /** Takes slots. */
  interface SlotScanner {
    void scanSlots(long from, long to);
  }

  /** Notes and cleans the dirty cards before any worker starts, since workers dirty cards anew. */
  void merge() {
    runCount = 0;
    dirtyCards = 0;
    unclaimed.set(0);
    space.cards().drain(this::addRun);
  }

  long dirtyCards() {
    return dirtyCards;
  }

  /** Claims some runs and passes their slots to {@code scanner}. Returns false if none was left. */
  boolean scanSome(SlotScanner scanner) {
    int first = unclaimed.getAndAdd(RUNS_PER_CLAIM);
    for (int i = first; i < Math.min(runCount, first + RUNS_PER_CLAIM); i++) {
      scanRun(Task.rangeStart(runs[i]), Task.rangeEnd(runs[i]), scanner);
    }
    return first < runCount;
  }

  private void addRun(long from, long to) {
    dirtyCards += (to - from) / CARD_WORDS;
    // What lies above today's top will be this pause's own copies, which are scanned as they come.
    long end = Math.min(to, space.regions().containing(from).top());
    for (long start = from; start < end; start += MAX_RUN_WORDS) {
      runs = Longs.ensureCapacity(runs, runCount + 1, runCount);
      runs[runCount++] = Task.range(start, Math.min(end, start + MAX_RUN_WORDS));
    }
  }

  private void scanRun(long from, long to, SlotScanner scanner) {
    for (long object = space.blockOffsets().blockStart(from); object < to; ) {
      long header = memory.load(object);
      scanner.scanSlots(
          Math.max(from, ObjectLayout.firstSlot(object, header)),
          Math.min(to, ObjectLayout.slotsEnd(memory, object, header)));
      object += ObjectLayout.size(memory, object, header);
    }
  }
}
