package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A binary tree that stays while garbage comes and goes. Node {@code n} has the children {@code 2n}
 * and {@code 2n + 1}. A cycle also replaces one of the tree's eight largest branches.
 */
final class RetainTree extends GraphProgram {
  private static final int NODES_IN_4_MIB = 1 << 17;
  private static final int BRANCH_LEVEL = 3;

  private final int nodes;
  private final boolean littered;
  private final long garbageBytes;
  private final Variable root = root();
  private final Variable[] path = levels();

  private RetainTree(Graph graph, long seed, int nodes, boolean littered, long garbageBytes) {
    super(graph, seed);
    this.nodes = Math.max(nodes, 2 << BRANCH_LEVEL);
    this.littered = littered;
    this.garbageBytes = garbageBytes;
  }

  static RetainTree large(Graph graph, Size size, long seed) {
    return new RetainTree(graph, seed, size.count(3_300_000), true, size.heapBytes() / 2);
  }

  /** The tree lies in a few regions, and all the others are wholly dead. */
  static RetainTree tiny(Graph graph, Size size, long seed) {
    int nodes = Math.min(NODES_IN_4_MIB, size.count(NODES_IN_4_MIB));
    return new RetainTree(graph, seed, nodes, false, size.heapBytes() / 10 * 9);
  }

  @Override
  void build() {
    grow(1, 0);
    root.set(path[0]);
    allocateGarbage(garbageBytes / 2);
  }

  @Override
  void mutate() {
    int branch = random.nextInt(1 << BRANCH_LEVEL, 2 << BRANCH_LEVEL);
    Variable parent = path[0];
    parent.set(root);
    for (int bit = BRANCH_LEVEL - 1; bit > 0; bit--) {
      parent.load(parent, (branch >> bit) & 1);
    }
    grow(branch, 1);
    parent.store(branch & 1, path[1]);
    allocateGarbage(garbageBytes);
  }

  private void grow(int number, int level) {
    path[level].allocate(Layout.NODE, number);
    if (littered) {
      litter(Layout.NODE);
    }
    for (int side = 0; side < 2 && 2 * number + side <= nodes; side++) {
      grow(2 * number + side, level + 1);
      path[level].store(side, path[level + 1]);
    }
  }

  @Override
  void walk() {
    path[0].set(root);
    walk(1, 0);
  }

  private void walk(int number, int level) {
    if (number > nodes) {
      expect(path[level].isNull(), "a leaf has a child");
      return;
    }
    expectValue(path[level], number);
    for (int side = 0; side < 2; side++) {
      path[level + 1].load(path[level], side);
      walk(2 * number + side, level + 1);
    }
  }

  @Override
  public List<String> lines() {
    return List.of("retained a tree of " + nodes + " nodes");
  }
}
