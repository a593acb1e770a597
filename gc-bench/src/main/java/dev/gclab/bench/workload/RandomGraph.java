package dev.gclab.bench.workload;

import java.util.List;

/**
 * Vertices in random address order, with four edges each and a single root. So that all stay
 * reachable, vertex {@code n} leads to {@code 2n + 1} and {@code 2n + 2} where those exist; the
 * other edges are random. A cycle replaces a quarter of the vertices and draws the edges anew.
 */
final class RandomGraph extends GraphProgram {
  private static final int EDGES = Layout.VERTEX.slots;

  private final int vertices;
  private final Variable root = root();
  private final Variable byNumber = temporary();
  private final Variable vertex = temporary();
  private final Variable target = temporary();
  private final Variable[] path = levels();
  private int salt;

  RandomGraph(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.vertices = size.count(2_200_000);
  }

  @Override
  void build() {
    byNumber.allocateSlots(vertices);
    for (int number : shuffled(vertices)) {
      allocateVertex(number);
    }
    drawEdges();
  }

  @Override
  void mutate() {
    byNumber.allocateSlots(vertices);
    byNumber.store(0, root);
    for (int number = 1; number < vertices; number++) {
      vertex.load(byNumber, (number - 1) / 2);
      target.load(vertex, (number - 1) % 2);
      byNumber.store(number, target);
    }
    for (int i = 0; i < vertices / 4; i++) {
      allocateVertex(random.nextInt(vertices));
    }
    drawEdges();
  }

  private void allocateVertex(int number) {
    vertex.allocate(Layout.VERTEX, number);
    byNumber.store(number, vertex);
    litter(Layout.VERTEX);
  }

  private void drawEdges() {
    salt = random.nextInt();
    for (int number = 0; number < vertices; number++) {
      vertex.load(byNumber, number);
      for (int edge = 0; edge < EDGES; edge++) {
        target.load(byNumber, targetOf(number, edge));
        vertex.store(edge, target);
      }
    }
    root.load(byNumber, 0);
  }

  private boolean leadsToChild(int number, int edge) {
    return edge < 2 && 2 * number + 1 + edge < vertices;
  }

  private int targetOf(int number, int edge) {
    return leadsToChild(number, edge)
        ? 2 * number + 1 + edge
        : Math.floorMod(Contents.hash(salt + number * EDGES + edge), vertices);
  }

  @Override
  void walk() {
    expectValue(root, 0);
    path[0].set(root);
    walk(0, 0);
  }

  private void walk(int number, int level) {
    for (int edge = EDGES - 1; edge >= 0; edge--) {
      path[level + 1].load(path[level], edge);
      expectValue(path[level + 1], targetOf(number, edge));
      if (leadsToChild(number, edge)) {
        walk(targetOf(number, edge), level + 1);
      }
    }
  }

  @Override
  public List<String> lines() {
    return List.of("linked " + vertices + " vertices by " + (long) vertices * EDGES + " edges");
  }
}
