package dev.gclab.bench.cli;

import java.util.regex.Pattern;

/** Keeps users' text from acting on the terminal. */
public final class Text {
  /** Controls, line breaks, and invisible marks such as those that reverse the direction. */
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Returns {@code text} with a Java escape in place of each character that is not printable. */
  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0)));
  }
}
