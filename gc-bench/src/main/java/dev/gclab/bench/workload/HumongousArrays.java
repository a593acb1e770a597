package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import dev.gclab.heap.Heap;
import java.util.List;

/**
 * Arrays of one to three regions, of which one in four holds references. Each has an owner, which
 * may also keep a chain of small objects. A cycle replaces random owners, with arrays of new sizes.
 */
final class HumongousArrays extends GraphProgram {
  private static final int ARRAY = 0;
  private static final int CHAIN = 1;
  private static final int SLOTS_PER_REFERENCE = 16;

  private final int unitBytes;
  private final int chainLength;

  /** The number of each current owner, from which its array follows. */
  private final int[] numbers;

  private final Variable owners = root();
  private final Variable owner = temporary();
  private final Variable array = temporary();
  private final Variable node = temporary();
  private final Variable next = temporary();

  private HumongousArrays(Graph graph, Size size, long seed, boolean chains) {
    super(graph, seed);
    long heapBytes = Workload.HUMONGOUS_ARRAYS.heapBytes(size.scale());
    // G1's regions are a 2048th of the heap, rounded up: these arrays are humongous there too.
    this.unitBytes = (int) Math.max(Heap.builder(heapBytes).info().regionBytes(), heapBytes / 1024);
    this.numbers = new int[(int) Math.max(2, heapBytes / 16 / unitBytes)];
    this.chainLength = chains ? size.count(1_000_000) / numbers.length : 0;
  }

  static HumongousArrays alone(Graph graph, Size size, long seed) {
    return new HumongousArrays(graph, size, seed, false);
  }

  static HumongousArrays amongSmallObjects(Graph graph, Size size, long seed) {
    return new HumongousArrays(graph, size, seed, true);
  }

  @Override
  void build() {
    owners.allocateSlots(numbers.length);
    for (int i = 0; i < numbers.length; i++) {
      replace(i);
    }
    mutate();
  }

  @Override
  void mutate() {
    for (int i = 0; i < numbers.length; i++) {
      replace(random.nextInt(numbers.length));
    }
  }

  private void replace(int index) {
    int number = random.nextInt(Integer.MAX_VALUE);
    numbers[index] = number;
    owner.allocate(Layout.NODE, number);
    owners.store(index, owner);
    if (holdsReferences(number)) {
      array.allocateSlots(bytesOf(number) / Long.BYTES);
      for (int slot = 0; slot < array.length(); slot += SLOTS_PER_REFERENCE) {
        array.store(slot, owner);
      }
    } else {
      contents.allocatePayload(array, number, bytesOf(number));
    }
    owner.store(ARRAY, array);
    node.set(owner);
    for (int link = 0; link < chainLength; link++) {
      next.allocate(Layout.NODE, link);
      node.store(CHAIN, next);
      node.set(next);
    }
  }

  private static boolean holdsReferences(int number) {
    return number % 4 == 0;
  }

  private int bytesOf(int number) {
    return unitBytes + number % (2 * unitBytes);
  }

  @Override
  void walk() {
    for (int i = 0; i < numbers.length; i++) {
      owner.load(owners, i);
      expectValue(owner, numbers[i]);
      array.load(owner, ARRAY);
      walkArray(numbers[i]);
      node.set(owner);
      for (int link = 0; link < chainLength; link++) {
        node.load(node, CHAIN);
        expectValue(node, link);
      }
    }
  }

  private void walkArray(int number) {
    if (!holdsReferences(number)) {
      contents.checkPayload(array, number, bytesOf(number));
      return;
    }
    expect(array.length(), bytesOf(number) / Long.BYTES, "an array's length");
    for (int slot = 0; slot < array.length(); slot++) {
      node.load(array, slot);
      expect(node.isSame(slot % SLOTS_PER_REFERENCE == 0 ? owner : none), "a slot has changed");
    }
  }

  @Override
  public List<String> lines() {
    return List.of("kept " + numbers.length + " arrays of " + unitBytes + " bytes or more");
  }
}
