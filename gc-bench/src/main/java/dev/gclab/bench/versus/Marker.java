package dev.gclab.bench.versus;

import com.google.common.base.Joiner;

/** The lines that a child prints between those of its GC log. Tabs separate the fields. */
enum Marker {
  /** The JDK's version. */
  JDK,
  /** The warm-up is over, and the trials of the named subject follow. */
  SUBJECT,
  /** Nothing may collect from here on. */
  BUILD,
  /** The timed work starts. */
  TIME,
  /** Its wall time in milliseconds, where the log is not what counts. */
  WALL,
  /** The name and the milliseconds of one of its phases. */
  PHASE,
  /** The trial is over. */
  END,
  /** The graph's checksum, live objects and live bytes. */
  CHECKED;

  static final String PREFIX = "gclab\t";

  void print(Object... fields) {
    // One write, so that the JVM's log cannot land inside the line.
    System.out.print(PREFIX + this + "\t" + Joiner.on('\t').join(fields) + "\n");
    System.out.flush();
  }
}
