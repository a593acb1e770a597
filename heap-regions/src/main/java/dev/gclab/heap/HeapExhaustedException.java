package dev.gclab.heap;

/** There is no room for an object. The heap is whole: drop some roots and carry on. */
public final class HeapExhaustedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HeapExhaustedException(String message) {
    super(message);
  }
}
