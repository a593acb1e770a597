package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static dev.gclab.heap.Values.NULL;
import static java.util.Objects.requireNonNull;

import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Benchmarks Game's binary-trees. Starting builds the stretch tree and the long-lived one; a
 * cycle builds and counts the short-lived trees of every other depth.
 */
abstract class BinaryTrees implements Program {
  private static final int MIN_DEPTH = 4;

  private final int maxDepth;
  private final List<String> shortLivedLines = new ArrayList<>();
  private long stretchNodes;
  private long nodesCounted;

  private BinaryTrees(Size size) {
    this.maxDepth = size.depth();
  }

  abstract int countNewTree(int depth);

  abstract void keepNewTree(int depth);

  abstract int countKeptTree();

  /** Returns the nodes of a full tree. */
  static long nodes(int depth) {
    return (2L << depth) - 1;
  }

  final Program start() {
    stretchNodes = countNewTree(maxDepth + 1);
    expect(stretchNodes, nodes(maxDepth + 1), "the stretch tree's size");
    keepNewTree(maxDepth);
    return this;
  }

  @Override
  public final void cycle() {
    shortLivedLines.clear();
    for (int depth = MIN_DEPTH; depth <= maxDepth; depth += 2) {
      int trees = 1 << (maxDepth - depth + MIN_DEPTH);
      long count = 0;
      for (int i = 0; i < trees; i++) {
        count += countNewTree(depth);
      }
      expect(count, trees * nodes(depth), "the short-lived trees' size");
      nodesCounted += count;
      shortLivedLines.add(trees + "\t trees of depth " + depth + "\t check: " + count);
    }
  }

  @Override
  public final long check() {
    int kept = countKeptTree();
    expect(kept, nodes(maxDepth), "the long-lived tree's size");
    return stretchNodes + nodesCounted + kept;
  }

  @Override
  public final List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("stretch tree of depth " + (maxDepth + 1) + "\t check: " + stretchNodes);
    lines.addAll(shortLivedLines);
    lines.add("long lived tree of depth " + maxDepth + "\t check: " + countKeptTree());
    return lines;
  }

  static final class InJava extends BinaryTrees {
    private record Node(@Nullable Node left, @Nullable Node right) {}

    private @Nullable Node kept;

    InJava(Size size) {
      super(size);
    }

    private static Node build(int depth) {
      return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
    }

    private static int count(Node node) {
      return node.left == null ? 1 : 1 + count(node.left) + count(requireNonNull(node.right));
    }

    @Override
    int countNewTree(int depth) {
      return count(build(depth));
    }

    @Override
    void keepNewTree(int depth) {
      kept = build(depth);
    }

    @Override
    int countKeptTree() {
      return count(requireNonNull(kept));
    }

    @Override
    public void close() {
      kept = null;
    }
  }

  static final class OnHeap extends BinaryTrees {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    private final Heap heap;
    private final Shape node;

    /** The long-lived tree lies at the bottom. */
    private final RootStack stack;

    OnHeap(Heap heap, Size size) {
      super(size);
      this.heap = heap;
      this.node = heap.shapes().record("node", 2, 0);
      this.stack = heap.newRootStack();
    }

    private long build(int depth) {
      if (depth == 0) {
        return heap.allocate(node);
      }
      stack.push(build(depth - 1));
      long right = build(depth - 1);
      return heap.allocate(node, stack.pop(), right);
    }

    private int count(long tree) {
      long left = heap.getSlot(tree, LEFT);
      return left == NULL ? 1 : 1 + count(left) + count(heap.getSlot(tree, RIGHT));
    }

    @Override
    int countNewTree(int depth) {
      return count(build(depth));
    }

    @Override
    void keepNewTree(int depth) {
      stack.push(build(depth));
    }

    @Override
    int countKeptTree() {
      return count(stack.get(0));
    }

    @Override
    public void close() {
      stack.close();
    }
  }
}
