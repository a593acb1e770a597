package dev.gclab.heap.event;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.gclab.heap.event.LogSink.Level;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One term of {@code -Xlog}'s selections, such as {@code gc+plab=debug}.
 *
 * @param text the term as it was typed
 * @param tags the tags that a line must have
 * @param wildcard whether it may have others too
 * @param threshold the place in {@link #LEVELS} of the most detailed level to print
 */
record LogSelection(String text, Set<String> tags, boolean wildcard, int threshold) {
  /** The first three are in the order of {@link Level}. Nothing is logged at the others. */
  private static final List<String> LEVELS =
      List.of("trace", "debug", "info", "warning", "error", "off");

  private static final Pattern TERM =
      Pattern.compile("([a-z0-9]+(?:\\+[a-z0-9]+){0,4})(\\*?)(?:=([a-z]+))?");

  static LogSelection parse(String text) {
    Matcher term = TERM.matcher(Ascii.toLowerCase(text));
    checkArgument(term.matches(), "'%s' is not a log selection such as gc* or gc+plab=debug", text);
    String level = term.group(3) == null ? "info" : term.group(3);
    checkArgument(LEVELS.contains(level), "'%s' is not one of the log levels %s", level, LEVELS);
    boolean all = term.group(1).equals("all");
    return new LogSelection(
        text,
        all ? Set.of() : tagsOf(term.group(1)),
        all || !term.group(2).isEmpty(),
        LEVELS.indexOf(level));
  }

  static Set<String> tagsOf(String spelled) {
    return Set.copyOf(Splitter.on('+').splitToList(spelled));
  }

  boolean matches(Set<String> lineTags) {
    return wildcard ? lineTags.containsAll(tags) : lineTags.equals(tags);
  }

  boolean prints(Level level) {
    return LEVELS.indexOf(Ascii.toLowerCase(level.name())) >= threshold;
  }
}
