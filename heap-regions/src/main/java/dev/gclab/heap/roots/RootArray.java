package dev.gclab.heap.roots;

import java.util.Arrays;

/** A growable array of slots. Callers keep their indexes below its size. */
public final class RootArray {
  private final String name;
  private long[] slots = new long[16];
  private int size;

  RootArray(String name) {
    this.name = name;
  }

  /** Returns what the verifier calls one of these roots. */
  public String name() {
    return name;
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return slots[index];
  }

  public void set(int index, long slot) {
    slots[index] = slot;
  }

  public void add(long slot) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, Math.addExact(size, size / 2));
    }
    slots[size++] = slot;
  }

  public void truncate(int newSize) {
    size = newSize;
  }
}
