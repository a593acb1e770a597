package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static dev.gclab.heap.Values.NULL;

import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import java.util.Arrays;

/** The splay tree as an embedder would write it. Its twin is {@link SplayInJava}. */
final class SplayOnHeap extends Splay {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;
  private static final int PAYLOAD = 2;

  private final Heap heap;
  private final Shape nodeShape;
  private final Shape pairShape;
  private final Shape numbersShape;
  private final Shape textShape;
  private final RootStack stack;

  /** Collects the nodes that a splay passes: the lower on its right, the higher on its left. */
  private final int header;

  private final int root;

  SplayOnHeap(Heap heap, Size size, long seed) {
    super(size, seed);
    this.heap = heap;
    this.nodeShape = heap.shapes().record("node", 3, 1);
    this.pairShape = heap.shapes().record("pair", 2, 0);
    this.numbersShape = heap.shapes().wordArray("long[]");
    this.textShape = heap.shapes().byteArray("byte[]");
    this.stack = heap.newRootStack();
    this.header = stack.push(heap.allocate(nodeShape));
    this.root = stack.push(NULL);
  }

  private long keyOf(long node) {
    return heap.getWord(node, 0);
  }

  @Override
  boolean insert(long key) {
    if (stack.get(root) != NULL) {
      stack.set(root, splay(stack.get(root), key));
      if (keyOf(stack.get(root)) == key) {
        return false;
      }
    }
    long node = heap.allocate(nodeShape, NULL, NULL, payload(PAYLOAD_DEPTH, textFor(key)));
    heap.setWord(node, 0, key);
    long top = stack.get(root);
    if (top != NULL) {
      int side = key < keyOf(top) ? LEFT : RIGHT;
      heap.setSlot(node, 1 - side, top);
      heap.setSlot(node, side, heap.getSlot(top, side));
      heap.setSlot(top, side, NULL);
    }
    stack.set(root, node);
    return true;
  }

  @Override
  void removeBelowRoot() {
    long top = stack.get(root);
    long left = heap.getSlot(top, LEFT);
    if (left == NULL) {
      stack.set(root, heap.getSlot(top, RIGHT));
    } else {
      heap.setSlot(top, LEFT, heap.getSlot(splay(left, keyOf(top)), LEFT));
    }
  }

  /** Allocates nothing, so its references need no roots. */
  private long splay(long tree, long key) {
    long collected = stack.get(header);
    long lower = collected;
    long higher = collected;
    long top = tree;
    while (key != keyOf(top)) {
      int side = key < keyOf(top) ? LEFT : RIGHT;
      long child = heap.getSlot(top, side);
      if (child != NULL && (side == LEFT ? key < keyOf(child) : key > keyOf(child))) {
        heap.setSlot(top, side, heap.getSlot(child, 1 - side));
        heap.setSlot(child, 1 - side, top);
        top = child;
        child = heap.getSlot(top, side);
      }
      if (child == NULL) {
        break;
      } else if (side == LEFT) {
        heap.setSlot(higher, LEFT, top);
        higher = top;
      } else {
        heap.setSlot(lower, RIGHT, top);
        lower = top;
      }
      top = child;
    }
    heap.setSlot(lower, RIGHT, heap.getSlot(top, LEFT));
    heap.setSlot(higher, LEFT, heap.getSlot(top, RIGHT));
    heap.setSlot(top, LEFT, heap.getSlot(collected, RIGHT));
    heap.setSlot(top, RIGHT, heap.getSlot(collected, LEFT));
    heap.setSlot(collected, LEFT, NULL);
    heap.setSlot(collected, RIGHT, NULL);
    return top;
  }

  private long payload(int depth, byte[] text) {
    stack.push(depth > 0 ? payload(depth - 1, text) : numbers());
    long second = depth > 0 ? payload(depth - 1, text) : heap.allocateBytes(textShape, text);
    return heap.allocate(pairShape, stack.pop(), second);
  }

  private long numbers() {
    long numbers = heap.allocateArray(numbersShape, NUMBERS);
    for (int i = 0; i < NUMBERS; i++) {
      heap.setWord(numbers, i, i);
    }
    return numbers;
  }

  @Override
  void walk() {
    walk(stack.get(root));
  }

  private void walk(long node) {
    if (node != NULL) {
      walk(heap.getSlot(node, LEFT));
      visit(keyOf(node));
      checkPayload(heap.getSlot(node, PAYLOAD), PAYLOAD_DEPTH, textFor(keyOf(node)));
      walk(heap.getSlot(node, RIGHT));
    }
  }

  private void checkPayload(long pair, int depth, byte[] text) {
    expect(pair != NULL, "a payload is missing");
    long first = heap.getSlot(pair, 0);
    long second = heap.getSlot(pair, 1);
    if (depth > 0) {
      checkPayload(first, depth - 1, text);
      checkPayload(second, depth - 1, text);
      return;
    }
    for (int i = 0; i < NUMBERS; i++) {
      expect(heap.getWord(first, i), i, "a leaf's number");
    }
    expect(Arrays.equals(heap.readBytes(second), text), "a leaf's text has changed");
  }

  @Override
  public void close() {
    stack.close();
  }
}
