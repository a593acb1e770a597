package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A map from strings to boxed numbers, laid out as {@code java.util.TreeMap} is after insertions in
 * random order. The entries are linked into balance once all exist, which is quicker than inserting
 * each. A cycle gives a quarter of them new keys and values.
 */
final class StringTreeMap extends GraphProgram {
  private static final int KEY = 0;
  private static final int VALUE = 1;
  private static final int LEFT = 2;
  private static final int RIGHT = 3;
  private static final int PARENT = 4;

  private final int entries;
  private final Variable root = root();
  private final Variable byRank = temporary();
  private final Variable part = temporary();

  /** Level 0 stays null, as the root's parent. */
  private final Variable[] path = levels();

  private interface Visitor {
    void visit(int rank, int level);
  }

  StringTreeMap(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.entries = size.count(750_000);
  }

  @Override
  void build() {
    byRank.allocateSlots(entries);
    for (int rank : shuffled(entries)) {
      path[1].allocate(Layout.TREE_ENTRY, rank);
      byRank.store(rank, path[1]);
      fill(path[1], rank);
      litter(Layout.TREE_ENTRY);
    }
    link(0, entries, 1);
    root.set(path[1]);
  }

  private void fill(Variable entry, int rank) {
    contents.allocateString(part, rank);
    entry.store(KEY, part);
    litter(Layout.STRING);
    part.allocate(Layout.BOX, rank);
    entry.store(VALUE, part);
  }

  private void link(int from, int to, int level) {
    if (from == to) {
      path[level].clear();
      return;
    }
    int middle = (from + to) / 2;
    path[level].load(byRank, middle);
    path[level].store(PARENT, path[level - 1]);
    link(from, middle, level + 1);
    path[level].store(LEFT, path[level + 1]);
    link(middle + 1, to, level + 1);
    path[level].store(RIGHT, path[level + 1]);
  }

  @Override
  void mutate() {
    path[1].set(root);
    visit(0, entries, 1, this::sometimesRefill);
  }

  private void sometimesRefill(int rank, int level) {
    if (random.nextInt(4) == 0) {
      fill(path[level], rank);
    }
  }

  @Override
  void walk() {
    path[1].set(root);
    visit(0, entries, 1, this::checkEntry);
  }

  private void checkEntry(int rank, int level) {
    expectValue(path[level], rank);
    part.load(path[level], PARENT);
    expect(part.isSame(path[level - 1]), "an entry has the wrong parent");
    part.load(path[level], KEY);
    contents.checkString(part, rank);
    part.load(path[level], VALUE);
    expectValue(part, rank);
  }

  private void visit(int from, int to, int level, Visitor visitor) {
    if (from == to) {
      expect(path[level].isNull(), "a leaf has a child");
      return;
    }
    int middle = (from + to) / 2;
    visitor.visit(middle, level);
    path[level + 1].load(path[level], LEFT);
    visit(from, middle, level + 1, visitor);
    path[level + 1].load(path[level], RIGHT);
    visit(middle + 1, to, level + 1, visitor);
  }

  @Override
  public List<String> lines() {
    return List.of("sorted " + entries + " keys");
  }
}
