package dev.gclab.markcompact;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import java.util.ArrayList;
import java.util.List;

/** Phase 3: makes every root and live slot refer to where its object will be. Nothing moves yet. */
final class AdjustPointersPhase {
  /** Enough that the workers finish together, however few regions are live. */
  private static final int CHUNKS_PER_WORKER = 64;

  private static final long MIN_CHUNK_WORDS = 2048;

  private final HeapSpace space;
  private final Memory memory;
  private final MarkingContext marks;
  private final ForwardingTable forwarding;

  AdjustPointersPhase(HeapSpace space, MarkingContext marks, ForwardingTable forwarding) {
    this.space = space;
    this.memory = space.memory();
    this.marks = marks;
    this.forwarding = forwarding;
  }

  /** Part of a regular region, or of the slots of a humongous object. */
  private record Chunk(long from, long to, boolean humongous) {}

  void run() {
    adjustRoots();
    space.workers().forEach(chunks(), this::adjust);
  }

  private void adjustRoots() {
    Roots.Pass strong = space.roots().strong();
    Roots.Pass weak = space.roots().weak();
    space
        .workers()
        .run(
            worker -> {
              strong.update(forwarding::forwardee);
              weak.update(
                  object -> marks.isMarked(object) ? forwarding.forwardee(object) : Roots.DEAD);
            });
  }

  private List<Chunk> chunks() {
    List<Chunk> whole = new ArrayList<>();
    for (Region region : space.regions()) {
      long bottom = region.bottom();
      if (region.state().isRegular() && marks.mustWalk(region)) {
        whole.add(new Chunk(bottom, region.top(), false));
      } else if (region.state() == RegionState.HUMONGOUS_START && region.hasLive()) {
        long header = memory.load(bottom);
        long slotsEnd = ObjectLayout.slotsEnd(memory, bottom, header);
        whole.add(new Chunk(ObjectLayout.firstSlot(bottom, header), slotsEnd, true));
      }
    }
    return split(whole);
  }

  private List<Chunk> split(List<Chunk> whole) {
    long total = 0;
    for (Chunk chunk : whole) {
      total += chunk.to - chunk.from;
    }
    long words = Math.max(MIN_CHUNK_WORDS, total / CHUNKS_PER_WORKER / space.workers().count());
    List<Chunk> parts = new ArrayList<>();
    for (Chunk chunk : whole) {
      for (long from = chunk.from; from < chunk.to; from += words) {
        parts.add(new Chunk(from, Math.min(chunk.to, from + words), chunk.humongous));
      }
    }
    return parts;
  }

  private void adjust(int worker, Chunk chunk) {
    if (chunk.humongous) {
      for (int slot = (int) chunk.from; slot < (int) chunk.to; slot++) {
        adjustSlot(slot);
      }
      return;
    }
    LiveObjects objects = marks.objectsIn(chunk.from, chunk.to, worker);
    for (int count = objects.nextBatch(); count > 0; count = objects.nextBatch()) {
      adjustObjects(objects, count);
    }
  }

  /** A slot loop of its own: shared with humongous arrays, the JIT would tune it for long runs. */
  private void adjustObjects(LiveObjects objects, int count) {
    for (int i = 0; i < count; i++) {
      long object = objects.get(i);
      long header = memory.load(object);
      int end = (int) ObjectLayout.slotsEnd(memory, object, header);
      for (int slot = (int) ObjectLayout.firstSlot(object, header); slot < end; slot++) {
        adjustSlot(slot);
      }
    }
  }

  private void adjustSlot(long slot) {
    long contents = memory.load(slot);
    if (Slot.isReference(contents)) {
      long adjusted = Slot.reference(forwarding.forwardee(Slot.address(contents)));
      if (adjusted != contents) {
        memory.store(slot, adjusted);
      }
    }
  }
}
