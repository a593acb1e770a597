package dev.gclab.heap.roots;

import dev.gclab.heap.memory.Slot;

/** Roots that come and go in any order. Free entries form a list of small integers. */
public final class HandleTable {
  private static final int END = -1;

  private final RootArray entries;
  private int firstFree = END;
  private int taken;

  public HandleTable(RootArray entries) {
    this.entries = entries;
  }

  public RootArray entries() {
    return entries;
  }

  /** Stores {@code slot} in a free entry, and returns its index. */
  public int take(long slot) {
    int index = firstFree;
    if (index == END) {
      index = entries.size();
      entries.add(slot);
    } else {
      firstFree = (int) Slot.smiValue(entries.get(index));
      entries.set(index, slot);
    }
    taken++;
    return index;
  }

  /** Frees an entry. The table shrinks where it can, since every pause scans all of it. */
  public void release(int index) {
    if (--taken == 0) {
      entries.truncate(0);
      firstFree = END;
    } else if (index == entries.size() - 1) {
      entries.truncate(index);
    } else {
      entries.set(index, Slot.smi(firstFree));
      firstFree = index;
    }
  }
}
