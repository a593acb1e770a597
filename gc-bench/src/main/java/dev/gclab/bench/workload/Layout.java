package dev.gclab.bench.workload;

/** The records that graphs are made of. Each has some references and one {@code int} value. */
enum Layout {
  BOX(0),
  STRING(1),
  NODE(2),
  ENTRY(3),
  VERTEX(4),
  TREE_ENTRY(5);

  final int slots;

  Layout(int slots) {
    this.slots = slots;
  }
}
