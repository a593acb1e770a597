package dev.gclab.heap.model.selftest;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.Roots;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.LongUnaryOperator;

/** A collector such as a student writes first, with one of a student's mistakes if asked. */
record MarkSweep(Mistake mistake) implements Collector {
  enum Mistake {
    NONE,
    KEEPS_GARBAGE,
    NEVER_FREES_REGIONS,
    CLEARS_ALL_WEAK_ROOTS,
    WEAK_ROOTS_ARE_STRONG,
    CLEARS_SMALL_INTEGERS,
    CLEARS_A_RAW_WORD,
    DROPS_HASHES,
    MERGES_OBJECTS,
    THROWS
  }

  @Override
  public PauseKind kind() {
    return PauseKind.FULL;
  }

  @Override
  public Driver attachTo(HeapSpace space) {
    return pause -> {
      BitSet marks = mark(space);
      boolean keepsWeak = mistake != Mistake.CLEARS_ALL_WEAK_ROOTS;
      space.roots().weak().update(o -> keepsWeak && marks.get((int) o) ? o : Roots.DEAD);
      if (mistake != Mistake.KEEPS_GARBAGE) {
        space.regions().forEach(region -> sweep(space, region, marks));
      }
      marks.stream().forEach(object -> damage(space, object));
    };
  }

  private BitSet mark(HeapSpace space) {
    BitSet marks = new BitSet();
    Deque<Long> stack = new ArrayDeque<>();
    LongUnaryOperator reach = object -> reach(object, marks, stack);
    space.roots().strong().update(reach);
    if (mistake == Mistake.WEAK_ROOTS_ARE_STRONG) {
      space.roots().weak().update(reach);
    }
    while (!stack.isEmpty()) {
      space.forEachSlot(
          stack.pop(),
          slot -> {
            if (Slot.isReference(space.memory().load(slot))) {
              reach(Slot.address(space.memory().load(slot)), marks, stack);
            }
          });
    }
    return marks;
  }

  private static long reach(long object, BitSet marks, Deque<Long> stack) {
    if (!marks.get((int) object)) {
      marks.set((int) object);
      stack.push(object);
    }
    return object;
  }

  private void sweep(HeapSpace space, Region region, BitSet marks) {
    boolean dead = marks.get((int) region.bottom(), (int) region.top()).isEmpty();
    if (region.state() == RegionState.HUMONGOUS_START && dead) {
      space.regions().humongousSpan(region).forEach(space.regions()::reclaim);
    } else if (region.state().isRegular() && dead && mistake != Mistake.NEVER_FREES_REGIONS) {
      space.regions().reclaim(region);
    } else {
      space.forEachObject(
          region,
          object -> {
            if (!marks.get((int) object)) {
              ObjectLayout.formatFiller(space.memory(), object, space.sizeOf(object));
            }
          });
    }
  }

  private void damage(HeapSpace space, long object) {
    var memory = space.memory();
    long header = memory.load(object);
    switch (mistake) {
      case CLEARS_SMALL_INTEGERS ->
          space.forEachSlot(
              object,
              slot -> memory.store(slot, Slot.isSmi(memory.load(slot)) ? 0 : memory.load(slot)));
      case CLEARS_A_RAW_WORD -> {
        if (ObjectLayout.wordCount(memory, object, header) > 0) {
          memory.store(object + space.sizeOf(object) - 1, 0);
        }
      }
      case DROPS_HASHES -> memory.store(object, header ^ Header.withHash(0, Header.hash(header)));
      case MERGES_OBJECTS ->
          space.forEachSlot(
              object,
              slot -> {
                if (Slot.isReference(memory.load(slot))) {
                  memory.store(slot, Slot.reference(object));
                }
              });
      case THROWS -> throw new UnsupportedOperationException("not written yet");
      default -> {}
    }
  }
}
