package dev.gclab.bench.plab;

/**
 * Reads a line from left to right, which is several times as fast as a regular expression. Once
 * something expected is missing, the cursor has failed and what it returns means nothing.
 */
final class Cursor {
  private static final int MAX_DIGITS = 18;

  private final String line;
  private int position;
  private boolean failed;

  Cursor(String line, int position) {
    this.line = line;
    this.position = position;
  }

  boolean failed() {
    return failed;
  }

  /** Steps over {@code text} if it comes next, and returns whether it did. */
  boolean skip(String text) {
    boolean found = line.startsWith(text, position);
    if (found) {
      position += text.length();
    }
    return found;
  }

  /** Reads the number between two texts. The second one proves that no digit was cut off. */
  long number(String before, String after) {
    failed |= !skip(before);
    int start = position;
    long value = 0;
    while (position < line.length() && isDigit(line.charAt(position))) {
      value = 10 * value + (line.charAt(position++) - '0');
    }
    failed |= position == start || position - start > MAX_DIGITS || !skip(after);
    return value;
  }

  /** Reads a size in bytes, such as {@code 2064B}, and returns it in words. */
  long words(String before) {
    return number(before, "B") / Long.BYTES;
  }

  private static boolean isDigit(char c) {
    return '0' <= c && c <= '9';
  }
}
