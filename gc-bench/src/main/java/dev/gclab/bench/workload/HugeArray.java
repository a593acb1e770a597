package dev.gclab.bench.workload;

import java.util.List;

/** One array of boxed numbers, filled in order. A cycle replaces random elements. */
final class HugeArray extends GraphProgram {
  private final int length;
  private final Variable array = root();
  private final Variable box = temporary();

  HugeArray(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.length = size.count(4_000_000);
  }

  @Override
  void build() {
    array.allocateSlots(length);
    for (int i = 0; i < length; i++) {
      replace(i);
    }
    mutate();
  }

  @Override
  void mutate() {
    for (int i = 0; i < length / 2; i++) {
      replace(random.nextInt(length));
    }
  }

  private void replace(int index) {
    box.allocate(Layout.BOX, index);
    array.store(index, box);
  }

  @Override
  void walk() {
    for (int i = 0; i < length; i++) {
      box.load(array, i);
      expectValue(box, i);
    }
  }

  @Override
  public List<String> lines() {
    return List.of("filled an array of " + length + " objects");
  }
}
