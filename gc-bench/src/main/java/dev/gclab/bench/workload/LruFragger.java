package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A cache of payloads of mixed sizes: a table by key, and a ring in order of use. Random keys are
 * looked up, and each miss evicts the eldest entry.
 */
final class LruFragger extends GraphProgram {
  private static final int OLDER = 0;
  private static final int NEWER = 1;
  private static final int PAYLOAD = 2;
  private static final int KEYS_PER_ENTRY = 4;

  private final int capacity;
  private final Variable table = root();

  /** Closes the ring: the eldest entry is newer than it, and the newest older. */
  private final Variable head = root();

  private final Variable entry = temporary();
  private final Variable older = temporary();
  private final Variable newer = temporary();
  private final Variable payload = temporary();
  private int entries;
  private long evictions;

  LruFragger(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.capacity = size.count(600_000);
  }

  @Override
  void build() {
    table.allocateSlots(capacity * KEYS_PER_ENTRY);
    head.allocate(Layout.ENTRY, -1);
    head.store(OLDER, head);
    head.store(NEWER, head);
    lookUpRandomKeys(3 * capacity);
  }

  @Override
  void mutate() {
    lookUpRandomKeys(capacity);
  }

  private void lookUpRandomKeys(int count) {
    for (int i = 0; i < count; i++) {
      int key = random.nextInt(capacity * KEYS_PER_ENTRY);
      entry.load(table, key);
      if (entry.isNull()) {
        insert(key);
      } else {
        unlink();
      }
      linkAsNewest();
    }
  }

  private void insert(int key) {
    if (entries == capacity) {
      entry.load(head, NEWER);
      unlink();
      table.store(entry.value(), none);
      evictions++;
    } else {
      entries++;
    }
    contents.allocatePayload(payload, key, payloadLength(key));
    entry.allocate(Layout.ENTRY, key);
    entry.store(PAYLOAD, payload);
    table.store(key, entry);
  }

  private void unlink() {
    older.load(entry, OLDER);
    newer.load(entry, NEWER);
    older.store(NEWER, newer);
    newer.store(OLDER, older);
  }

  private void linkAsNewest() {
    older.load(head, OLDER);
    older.store(NEWER, entry);
    entry.store(OLDER, older);
    entry.store(NEWER, head);
    head.store(OLDER, entry);
  }

  private static int payloadLength(int key) {
    return 16 + (Contents.hash(key) & 127);
  }

  @Override
  void walk() {
    int found = 0;
    for (int key = 0; key < table.length(); key++) {
      entry.load(table, key);
      if (!entry.isNull()) {
        found++;
        expectValue(entry, key);
        payload.load(entry, PAYLOAD);
        contents.checkPayload(payload, key, payloadLength(key));
      }
    }
    expect(found, entries, "the number of entries");
    older.set(head);
    for (int i = 0; i <= entries; i++) {
      entry.load(older, NEWER);
      expect(entry.isSame(head) == (i == entries), "the ring has the wrong length");
      newer.load(entry, OLDER);
      expect(newer.isSame(older), "the ring's two directions differ");
      older.set(entry);
    }
  }

  @Override
  public List<String> lines() {
    return List.of("cached " + entries + " entries and evicted " + evictions);
  }
}
