package dev.gclab.heap.event;

import com.google.common.base.Ascii;
import dev.gclab.heap.event.LogSink.Level;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;

/** What may stand in brackets before a log line, in HotSpot's order and under its two names. */
enum LogDecorator {
  TIME("t"),
  UTCTIME("utc"),
  UPTIME("u"),
  TIMEMILLIS("tm"),
  UPTIMEMILLIS("um"),
  TIMENANOS("tn"),
  UPTIMENANOS("un"),
  PID("p"),
  LEVEL("l"),
  TAGS("tg");

  private static final DateTimeFormatter ISO_8601 =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);

  private final String abbreviation;

  LogDecorator(String abbreviation) {
    this.abbreviation = abbreviation;
  }

  static LogDecorator parse(String name) {
    for (LogDecorator decorator : values()) {
      if (Ascii.equalsIgnoreCase(name, decorator.name()) || name.equals(decorator.abbreviation)) {
        return decorator;
      }
    }
    throw new IllegalArgumentException(
        "'%s' is not one of the log decorators %s"
            .formatted(name, Ascii.toLowerCase(Arrays.toString(values()))));
  }

  String text(long uptimeNanos, Level level, String tags) {
    return switch (this) {
      case TIME -> ISO_8601.format(Instant.now().atZone(ZoneId.systemDefault()));
      case UTCTIME -> ISO_8601.format(Instant.now().atZone(ZoneOffset.UTC));
      case UPTIME -> String.format(Locale.ROOT, "%.3fs", uptimeNanos / 1e9);
      case TIMEMILLIS -> System.currentTimeMillis() + "ms";
      case UPTIMEMILLIS -> uptimeNanos / 1_000_000 + "ms";
      case TIMENANOS -> System.nanoTime() + "ns";
      case UPTIMENANOS -> uptimeNanos + "ns";
      case PID -> String.valueOf(ProcessHandle.current().pid());
      case LEVEL -> Ascii.toLowerCase(level.name());
      case TAGS -> tags.replace('+', ',');
    };
  }
}
