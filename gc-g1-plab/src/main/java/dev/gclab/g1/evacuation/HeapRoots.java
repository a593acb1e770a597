package dev.gclab.g1.evacuation;

import static dev.gclab.heap.region.CardTable.CARD_WORDS;

import com.google.common.primitives.Ints;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.ReferenceProcessor;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.work.Tracer;
import java.util.concurrent.atomic.AtomicInteger;

/** The slots on dirty cards: the only places in the old generation that can lead into the young. */
final class HeapRoots {
  /** Longer runs of dirty cards are cut up, so that workers can share a big array. */
  private static final long MAX_RUN_WORDS = 16 * CARD_WORDS;

  private static final int RUNS_PER_CLAIM = 16;

  private static final int CACHE_LINE_WORDS = 8;

  private final HeapSpace space;
  private final Memory memory;
  private final ReferenceProcessor references;
  private final AtomicInteger unclaimed = new AtomicInteger();

  /** The start and the end of each run of dirty addresses, one after the other. */
  private int[] runs = {};

  private int runCount;
  private long dirtyCards;

  /** Never read: it only keeps the compiler from dropping the loads that feed it. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  HeapRoots(HeapSpace space, ReferenceProcessor references) {
    this.references = references;
    this.space = space;
    this.memory = space.memory();
  }

  /**
   * Notes and cleans the dirty cards before any worker starts, since workers dirty cards anew. G1
   * calls this merging, as it has several kinds of remembered set to combine.
   */
  void merge() {
    runCount = 0;
    dirtyCards = 0;
    unclaimed.set(0);
    space.cards().drain(this::addRun);
  }

  long dirtyCards() {
    return dirtyCards;
  }

  /** Claims some runs and pushes their slots. Returns false if none was left. */
  boolean pushSome(Tracer tracer) {
    int first = unclaimed.getAndAdd(RUNS_PER_CLAIM);
    int end = Math.min(runCount, first + RUNS_PER_CLAIM);
    for (int i = first; i < end; i++) {
      readAhead(runs[2 * i], runs[2 * i + 1]);
    }
    for (int i = first; i < end; i++) {
      pushSlots(runs[2 * i], runs[2 * i + 1], tracer);
    }
    return first < runCount;
  }

  /**
   * A walk waits for each header to find the next. These loads wait for nothing, so they overlap.
   */
  private void readAhead(int from, int to) {
    long sum = 0;
    for (int address = from; address < to; address += CACHE_LINE_WORDS) {
      sum += memory.load(address);
    }
    prefetched = sum;
  }

  private void addRun(long from, long to) {
    dirtyCards += (to - from) / CARD_WORDS;
    // What lies above today's top will be this pause's own copies, which are scanned as they come.
    long end = Math.min(to, space.regions().containing(from).top());
    for (long start = from; start < end; start += MAX_RUN_WORDS) {
      runs = Ints.ensureCapacity(runs, 2 * runCount + 2, 2 * runCount);
      runs[2 * runCount] = (int) start;
      runs[2 * runCount + 1] = (int) Math.min(end, start + MAX_RUN_WORDS);
      runCount++;
    }
  }

  /** A run may start or end inside an object. Only the slots within the run are pushed. */
  private void pushSlots(long from, long to, Tracer tracer) {
    for (long object = space.blockOffsets().blockStart(from); object < to; ) {
      long header = memory.load(object);
      // An object that lies on two runs is discovered twice, which does no harm.
      long firstStrongSlot = references.discover(tracer.worker(), object, header);
      tracer.push(
          Math.max(from, firstStrongSlot),
          Math.min(to, ObjectLayout.slotsEnd(memory, object, header)));
      object += ObjectLayout.size(memory, object, header);
    }
  }
}
