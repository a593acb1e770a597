package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The splay tree as a Java programmer would write it. Its twin is {@link SplayOnHeap}. */
final class SplayInJava extends Splay {
  private static final class Node {
    final long key;
    final Object payload;
    @Nullable Node left;
    @Nullable Node right;

    Node(long key, Object payload) {
      this.key = key;
      this.payload = payload;
    }
  }

  private record Pair(Object first, Object second) {}

  /** Collects the nodes that a splay passes: the lower on its right, the higher on its left. */
  private final Node header = new Node(0, "");

  private @Nullable Node root;

  SplayInJava(Size size, long seed) {
    super(size, seed);
  }

  @Override
  boolean insert(long key) {
    Node top = root == null ? null : splay(root, key);
    root = top;
    if (top != null && top.key == key) {
      return false;
    }
    Node node = new Node(key, payload(PAYLOAD_DEPTH, textFor(key)));
    if (top != null && key > top.key) {
      node.left = top;
      node.right = top.right;
      top.right = null;
    } else if (top != null) {
      node.right = top;
      node.left = top.left;
      top.left = null;
    }
    root = node;
    return true;
  }

  @Override
  void removeBelowRoot() {
    Node top = requireNonNull(root);
    if (top.left == null) {
      root = top.right;
    } else {
      top.left = splay(top.left, top.key).left;
    }
  }

  private Node splay(Node tree, long key) {
    Node lower = header;
    Node higher = header;
    Node top = tree;
    while (key != top.key) {
      Node child = key < top.key ? top.left : top.right;
      if (child == null) {
        break;
      } else if (key < top.key) {
        if (key < child.key) {
          top.left = child.right;
          child.right = top;
          top = child;
          child = top.left;
        }
        if (child == null) {
          break;
        }
        higher.left = top;
        higher = top;
      } else {
        if (key > child.key) {
          top.right = child.left;
          child.left = top;
          top = child;
          child = top.right;
        }
        if (child == null) {
          break;
        }
        lower.right = top;
        lower = top;
      }
      top = child;
    }
    lower.right = top.left;
    higher.left = top.right;
    top.left = header.right;
    top.right = header.left;
    header.left = null;
    header.right = null;
    return top;
  }

  private static Pair payload(int depth, byte[] text) {
    if (depth > 0) {
      return new Pair(payload(depth - 1, text), payload(depth - 1, text));
    }
    int[] numbers = new int[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
      numbers[i] = i;
    }
    return new Pair(numbers, text.clone());
  }

  @Override
  void walk() {
    walk(root);
  }

  private void walk(@Nullable Node node) {
    if (node != null) {
      walk(node.left);
      visit(node.key);
      checkPayload((Pair) node.payload, PAYLOAD_DEPTH, textFor(node.key));
      walk(node.right);
    }
  }

  private static void checkPayload(Pair pair, int depth, byte[] text) {
    if (depth > 0) {
      checkPayload((Pair) pair.first, depth - 1, text);
      checkPayload((Pair) pair.second, depth - 1, text);
      return;
    }
    for (int i = 0; i < NUMBERS; i++) {
      expect(((int[]) pair.first)[i], i, "a leaf's number");
    }
    expect(Arrays.equals((byte[]) pair.second, text), "a leaf's text has changed");
  }

  @Override
  public void close() {
    root = null;
  }
}
