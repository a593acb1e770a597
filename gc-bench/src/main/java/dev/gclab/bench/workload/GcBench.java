package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static dev.gclab.heap.Values.NULL;

import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * GCBench, whose published size is depth 16. Starting builds a stretch tree, a long-lived tree and
 * a long-lived array of doubles. A cycle builds trees of every other depth, from the root down,
 * which stores young objects into older ones, and from the leaves up.
 *
 * <p>Unlike the original, it counts the last tree of each kind, and checks all that it keeps.
 */
abstract class GcBench implements Program {
  private static final int MIN_DEPTH = 4;

  private final int maxDepth;
  private final int arrayLength;
  private long treesBuilt;

  private GcBench(Size size) {
    this.maxDepth = size.depth();
    this.arrayLength = (int) ((500_000L << maxDepth) >> 16);
  }

  /** Builds a tree in place of the last temporary one. */
  abstract void buildTemporary(int depth, boolean topDown);

  /** Counts the temporary tree and drops it. */
  abstract int dropTemporary();

  /** Builds the long-lived tree, top-down, and the array of {@link #element}s. */
  abstract void keep(int depth, int length);

  abstract int countKeptTree();

  abstract double keptElement(int index);

  static double element(int index) {
    return 1.0 / (index + 1);
  }

  final Program start() {
    buildTrees(1, maxDepth + 2, false);
    keep(maxDepth, arrayLength);
    return this;
  }

  @Override
  public final void cycle() {
    for (int depth = MIN_DEPTH; depth <= maxDepth; depth += 2) {
      long trees = 2 * BinaryTrees.nodes(maxDepth + 2) / BinaryTrees.nodes(depth);
      buildTrees(trees, depth, true);
      buildTrees(trees, depth, false);
    }
  }

  private void buildTrees(long trees, int depth, boolean topDown) {
    for (long i = 0; i < trees; i++) {
      buildTemporary(depth, topDown);
    }
    expect(dropTemporary(), BinaryTrees.nodes(depth), "a short-lived tree's size");
    treesBuilt += trees;
  }

  @Override
  public final long check() {
    int kept = countKeptTree();
    expect(kept, BinaryTrees.nodes(maxDepth), "the long-lived tree's size");
    for (int i = 0; i < arrayLength; i++) {
      expect(keptElement(i) == element(i), "the long-lived array has changed");
    }
    return treesBuilt + kept;
  }

  @Override
  public final List<String> lines() {
    return List.of(
        "kept a tree of depth " + maxDepth + " and " + arrayLength + " doubles",
        "built and dropped " + treesBuilt + " trees");
  }

  static final class InJava extends GcBench {
    @SuppressWarnings("UnusedVariable") // The two numbers only give a node its published size.
    private static final class Node {
      @Nullable Node left;
      @Nullable Node right;
      int i;
      int j;

      Node(@Nullable Node left, @Nullable Node right) {
        this.left = left;
        this.right = right;
      }
    }

    private @Nullable Node temporary;
    private @Nullable Node kept;
    private double[] array = {};

    InJava(Size size) {
      super(size);
    }

    private static Node topDown(int depth) {
      Node root = new Node(null, null);
      populate(root, depth);
      return root;
    }

    private static void populate(Node parent, int depth) {
      if (depth > 0) {
        Node left = new Node(null, null);
        Node right = new Node(null, null);
        parent.left = left;
        parent.right = right;
        populate(left, depth - 1);
        populate(right, depth - 1);
      }
    }

    private static Node bottomUp(int depth) {
      return depth == 0 ? new Node(null, null) : new Node(bottomUp(depth - 1), bottomUp(depth - 1));
    }

    private static int count(@Nullable Node node) {
      return node == null ? 0 : 1 + count(node.left) + count(node.right);
    }

    @Override
    void buildTemporary(int depth, boolean topDown) {
      temporary = null;
      temporary = topDown ? topDown(depth) : bottomUp(depth);
    }

    @Override
    int dropTemporary() {
      int nodes = count(temporary);
      temporary = null;
      return nodes;
    }

    @Override
    void keep(int depth, int length) {
      kept = topDown(depth);
      array = new double[length];
      Arrays.setAll(array, GcBench::element);
    }

    @Override
    int countKeptTree() {
      return count(kept);
    }

    @Override
    double keptElement(int index) {
      return array[index];
    }

    @Override
    public void close() {
      kept = null;
      array = new double[0];
    }
  }

  static final class OnHeap extends GcBench {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    private final Heap heap;
    private final Shape node;
    private final RootStack stack;
    private final int temporary;
    private final int kept;
    private final int array;

    OnHeap(Heap heap, Size size) {
      super(size);
      this.heap = heap;
      this.node = heap.shapes().record("node", 2, 1);
      this.stack = heap.newRootStack();
      this.temporary = stack.push(NULL);
      this.kept = stack.push(NULL);
      this.array = stack.push(NULL);
    }

    private long topDown(int depth) {
      return populate(heap.allocate(node), depth);
    }

    /** Returns {@code parent}, wherever it is by then. */
    private long populate(long parent, int depth) {
      if (depth == 0) {
        return parent;
      }
      stack.push(parent);
      long left = heap.allocate(node);
      heap.setSlot(stack.peek(), LEFT, left);
      long right = heap.allocate(node);
      heap.setSlot(stack.peek(), RIGHT, right);
      if (depth > 1) {
        populate(heap.getSlot(stack.peek(), LEFT), depth - 1);
        populate(heap.getSlot(stack.peek(), RIGHT), depth - 1);
      }
      return stack.pop();
    }

    private long bottomUp(int depth) {
      if (depth == 0) {
        return heap.allocate(node);
      }
      stack.push(bottomUp(depth - 1));
      long right = bottomUp(depth - 1);
      return heap.allocate(node, stack.pop(), right);
    }

    private int count(long tree) {
      return tree == NULL
          ? 0
          : 1 + count(heap.getSlot(tree, LEFT)) + count(heap.getSlot(tree, RIGHT));
    }

    @Override
    void buildTemporary(int depth, boolean topDown) {
      stack.set(temporary, NULL);
      stack.set(temporary, topDown ? topDown(depth) : bottomUp(depth));
    }

    @Override
    int dropTemporary() {
      int nodes = count(stack.get(temporary));
      stack.set(temporary, NULL);
      return nodes;
    }

    @Override
    void keep(int depth, int length) {
      stack.set(kept, topDown(depth));
      long doubles = heap.allocateArray(heap.shapes().wordArray("double[]"), length);
      for (int i = 0; i < length; i++) {
        heap.setWord(doubles, i, Double.doubleToRawLongBits(element(i)));
      }
      stack.set(array, doubles);
    }

    @Override
    int countKeptTree() {
      return count(stack.get(kept));
    }

    @Override
    double keptElement(int index) {
      return Double.longBitsToDouble(heap.getWord(stack.get(array), index));
    }

    @Override
    public void close() {
      stack.close();
    }
  }
}
