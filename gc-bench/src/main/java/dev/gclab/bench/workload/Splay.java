package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Octane's splay benchmark, whose published size is 8,000 nodes. Each step inserts a random key and
 * removes the next lower one. A node's payload is a tree of 32 leaves, each with ten numbers and a
 * text. The twins, {@link SplayInJava} and {@link SplayOnHeap}, splay top-down as Sleator and
 * Tarjan describe.
 */
abstract class Splay implements Program {
  static final int PAYLOAD_DEPTH = 5;
  static final int NUMBERS = 10;

  private static final int STEPS_PER_NODE = 4;

  private final int nodes;
  private final SplittableRandom random;
  private long steps;

  // Of the check under way.
  private long lastKey;
  private long checksum;
  private int visited;

  Splay(Size size, long seed) {
    this.nodes = size.count(24_000);
    this.random = new SplittableRandom(seed);
  }

  /** Adds a node as the root, unless the key is there already. */
  abstract boolean insert(long key);

  /** Removes the node before the root in key order, or the root if there is none. */
  abstract void removeBelowRoot();

  /** Checks each node's payload, and calls {@link #visit} in key order. */
  abstract void walk();

  static byte[] textFor(long key) {
    return ("the leaf of the key " + key).getBytes(US_ASCII);
  }

  final Program start() {
    for (int i = 0; i < nodes; i++) {
      insertRandomKey();
    }
    step(nodes);
    return this;
  }

  @Override
  public final void cycle() {
    step(STEPS_PER_NODE * nodes);
  }

  private void step(int count) {
    for (int i = 0; i < count; i++) {
      insertRandomKey();
      removeBelowRoot();
    }
    steps += count;
  }

  private void insertRandomKey() {
    boolean inserted = false;
    while (!inserted) {
      inserted = insert(random.nextLong(1L << 53));
    }
  }

  @Override
  public final long check() {
    lastKey = -1;
    checksum = 0;
    visited = 0;
    walk();
    expect(visited, nodes, "the number of nodes");
    return checksum;
  }

  final void visit(long key) {
    expect(key > lastKey, "the keys are out of order");
    lastKey = key;
    checksum = checksum * 31 + key;
    visited++;
  }

  @Override
  public final List<String> lines() {
    return List.of("kept " + nodes + " nodes and replaced " + steps);
  }
}
