package dev.gclab.bench.plab;

import dev.gclab.bench.plab.LogLine.Damaged;
import dev.gclab.bench.plab.LogLine.JvmStart;
import dev.gclab.bench.plab.LogLine.NoEvacuation;
import dev.gclab.bench.plab.LogLine.OfPause;
import dev.gclab.bench.plab.LogLine.RegionSize;
import dev.gclab.bench.plab.LogLine.Version;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Joins lines into pauses, and pauses into the runs of a JVM. Files' borders do not matter. */
final class PauseAssembler {
  /** One life of a JVM, numbered from 1, and what its start-up lines said. */
  record Run(int number, @Nullable Integer jdk, @Nullable Long regionWords) {}

  private final BiConsumer<Run, LoggedPause> sink;

  private @Nullable Integer jdk;
  private @Nullable Long regionWords;
  private @Nullable Run run;
  private @Nullable LoggedPause pause;
  private int runs;
  private long damagedLines;

  /** The GC id that follows if the log loses nothing. */
  private long expectedGc;

  PauseAssembler(BiConsumer<Run, LoggedPause> sink) {
    this.sink = sink;
  }

  void add(String text) {
    LogLine line = LineParser.parse(text);
    if (line instanceof OfPause ofPause) {
      pauseOf(ofPause).add(ofPause);
    } else if (line instanceof NoEvacuation other && other.gc() == expectedGc) {
      expectedGc++;
    } else if (line instanceof JvmStart) {
      endRun();
      jdk = null;
    } else if (line instanceof Version version) {
      jdk = version.jdk();
    } else if (line instanceof RegionSize size) {
      regionWords = size.words();
    } else if (line instanceof Damaged) {
      damagedLines++;
    }
  }

  private LoggedPause pauseOf(OfPause line) {
    if (pause != null && pause.accepts(line)) {
      return pause;
    }
    if (pause != null && line.gc() <= pause.gc) {
      endRun(); // Within one JVM, GC ids only grow.
    }
    endPause();
    if (run == null) {
      run = new Run(++runs, jdk, regionWords);
    }
    pause = new LoggedPause(line.gc(), line.gc() != expectedGc);
    expectedGc = line.gc() + 1;
    return pause;
  }

  private void endPause() {
    if (run != null && pause != null) {
      sink.accept(run, pause);
    }
    pause = null;
  }

  /** Hands over the last pause. */
  void endRun() {
    endPause();
    run = null;
    expectedGc = 0;
  }

  long damagedLines() {
    return damagedLines;
  }
}
