package dev.gclab.heap;

/** A reference was used after a pause that it was not rooted in, or in another heap. */
public final class StaleReferenceException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  StaleReferenceException(String message) {
    super(message);
  }
}
