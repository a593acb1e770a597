package dev.gclab.heap.model;

import com.google.common.base.Strings;

/** A difference between the heap and the model. */
final class Mismatch extends AssertionError {
  private static final long serialVersionUID = 1;

  Mismatch(String template, Object... arguments) {
    super(Strings.lenientFormat(template, arguments));
  }

  static void unless(boolean holds, String template, Object... arguments) {
    if (!holds) {
      throw new Mismatch(template, arguments);
    }
  }
}
