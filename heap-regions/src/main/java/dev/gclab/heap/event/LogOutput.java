package dev.gclab.heap.event;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Selects lines, decorates them and writes them out. */
final class LogOutput implements LogSink {
  private final Appendable out;
  private final List<LogSelection> selections;
  private final long startNanos = System.nanoTime();

  /** As in HotSpot, each decorator is padded to the widest that it has been. */
  private final Map<LogDecorator, Integer> widths = new EnumMap<>(LogDecorator.class);

  private final Map<String, LogSelection> selectionByTags = new HashMap<>();
  private final Set<LogSelection> matched = new HashSet<>();

  LogOutput(Appendable out, String selections, String decorators) {
    this.out = out;
    this.selections = Splitter.on(',').splitToStream(selections).map(LogSelection::parse).toList();
    if (!decorators.equals("none")) {
      Splitter.on(',').split(decorators).forEach(name -> widths.put(LogDecorator.parse(name), 0));
    }
  }

  @Override
  public void log(Level level, String tags, String message) {
    if (selectionByTags.computeIfAbsent(tags, this::lastMatch).prints(level)) {
      try {
        out.append(decorations(level, tags) + message + System.lineSeparator());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  void flush() {
    if (out instanceof Flushable flushable) {
      try {
        flushable.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  List<String> unmatchedSelections() {
    return selections.stream()
        .filter(selection -> selection.prints(Level.INFO) && !matched.contains(selection))
        .map(LogSelection::text)
        .toList();
  }

  private LogSelection lastMatch(String tags) {
    LogSelection last = LogSelection.parse("all=off");
    for (LogSelection selection : selections) {
      if (selection.matches(LogSelection.tagsOf(tags))) {
        matched.add(selection);
        last = selection;
      }
    }
    return last;
  }

  private String decorations(Level level, String tags) {
    long uptime = System.nanoTime() - startNanos;
    StringBuilder line = new StringBuilder();
    for (Map.Entry<LogDecorator, Integer> width : widths.entrySet()) {
      String text = Strings.padEnd(width.getKey().text(uptime, level, tags), width.getValue(), ' ');
      width.setValue(text.length());
      line.append('[').append(text).append(']');
    }
    return widths.isEmpty() ? "" : line + " ";
  }
}
