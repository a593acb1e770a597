package dev.gclab.bench.cli;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text for people: the same in every locale, and unable to act on the terminal. */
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

  /** As {@link String#format}, with a decimal point whatever the locale. */
  @FormatMethod
  public static String format(String pattern, @Nullable Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  /** Returns {@code 1 region} or {@code 2,048 regions}. */
  public static String count(long count, String noun) {
    return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Returns a constant as users type and read it: {@code retain-tree}. */
  public static String spell(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name()).replace('_', '-');
  }
}
