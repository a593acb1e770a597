package dev.gclab.heap;

/** The verifier found the heap corrupt, and the heap refuses all further use. */
public final class HeapVerificationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HeapVerificationException(String message, Throwable cause) {
    super(message, cause);
  }
}
