package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A singly linked list in random address order: marking it is one cache miss after another, on one
 * worker. A cycle replaces a quarter of the nodes.
 */
final class ShuffledList extends GraphProgram {
  private static final int NEXT = 0;

  private final int nodes;
  private final Variable head = root();
  private final Variable byPosition = temporary();
  private final Variable node = temporary();
  private final Variable next = temporary();
  private final Variable copy = temporary();

  ShuffledList(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.nodes = size.count(1_000_000);
  }

  @Override
  void build() {
    byPosition.allocateSlots(nodes);
    for (int position : shuffled(nodes)) {
      node.allocate(Layout.NODE, position);
      byPosition.store(position, node);
      litter(Layout.NODE);
    }
    for (int position = nodes - 1; position >= 0; position--) {
      node.load(byPosition, position);
      node.store(NEXT, head);
      head.set(node);
    }
  }

  @Override
  void mutate() {
    node.set(head);
    for (int position = 1; position < nodes; position++) {
      if (random.nextInt(4) == 0) {
        next.load(node, NEXT);
        copy.allocate(Layout.NODE, next.value());
        next.load(next, NEXT);
        copy.store(NEXT, next);
        node.store(NEXT, copy);
      }
      node.load(node, NEXT);
    }
  }

  @Override
  void walk() {
    node.set(head);
    for (int position = 0; position < nodes; position++) {
      expectValue(node, position);
      node.load(node, NEXT);
    }
    expect(node.isNull(), "the list is too long");
  }

  @Override
  public List<String> lines() {
    return List.of("linked " + nodes + " nodes");
  }
}
