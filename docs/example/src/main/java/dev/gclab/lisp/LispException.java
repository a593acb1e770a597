package dev.gclab.lisp;

/** A mistake in a Lisp program. The interpreter and its heap stay usable. */
public final class LispException extends RuntimeException {
  private static final long serialVersionUID = 1;

  LispException(String message) {
    super(message);
  }
}
