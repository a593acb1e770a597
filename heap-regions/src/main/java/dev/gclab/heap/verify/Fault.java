package dev.gclab.heap.verify;

import java.util.Locale;

/** The first thing that the verifier found wrong. */
public final class Fault extends Exception {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("AnnotateFormatMethod") // The module does not read Error Prone's annotations.
  Fault(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }
}
