package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A map from strings to boxed numbers, laid out as {@code java.util.HashMap} is. A cycle removes
 * the eldest half of the keys and adds as many new ones.
 */
final class StringHashMap extends GraphProgram {
  private static final int KEY = 0;
  private static final int VALUE = 1;
  private static final int NEXT = 2;

  private final int entries;
  private final int buckets;
  private final Variable table = root();
  private final Variable entry = temporary();
  private final Variable previous = temporary();
  private final Variable part = temporary();

  /** The keys are the {@link #entries} numbers from here on, wrapping around at 2^31. */
  private int eldest;

  StringHashMap(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.entries = size.count(900_000);
    this.buckets = 2 * Integer.highestOneBit(entries / 3 * 4);
  }

  @Override
  void build() {
    table.allocateSlots(buckets);
    for (int i = 0; i < entries; i++) {
      put(key(i));
    }
    mutate();
  }

  @Override
  void mutate() {
    for (int i = 0; i < entries / 2; i++) {
      remove(key(0));
      put(key(entries));
      eldest++;
    }
  }

  private int key(int age) {
    return (eldest + age) & Integer.MAX_VALUE;
  }

  private int bucketOf(int key) {
    return Contents.hash(key) & (buckets - 1);
  }

  private void put(int key) {
    entry.allocate(Layout.ENTRY, Contents.hash(key));
    contents.allocateString(part, key);
    entry.store(KEY, part);
    litter(Layout.STRING);
    part.allocate(Layout.BOX, key);
    entry.store(VALUE, part);
    part.load(table, bucketOf(key));
    entry.store(NEXT, part);
    table.store(bucketOf(key), entry);
  }

  private void remove(int key) {
    find(key);
    part.load(entry, NEXT);
    if (previous.isNull()) {
      table.store(bucketOf(key), part);
    } else {
      previous.store(NEXT, part);
    }
  }

  /** Sets {@link #entry} and {@link #previous}. No two keys have the same hash. */
  private void find(int key) {
    previous.clear();
    entry.load(table, bucketOf(key));
    while (!entry.isNull() && entry.value() != Contents.hash(key)) {
      previous.set(entry);
      entry.load(entry, NEXT);
    }
    expect(!entry.isNull(), "a key is missing");
  }

  @Override
  void walk() {
    for (int i = 0; i < entries; i++) {
      find(key(i));
      part.load(entry, KEY);
      contents.checkString(part, key(i));
      part.load(entry, VALUE);
      expectValue(part, key(i));
    }
  }

  @Override
  public List<String> lines() {
    return List.of("mapped " + entries + " keys in " + buckets + " buckets");
  }
}
