package dev.gclab.bench.run;

import dev.gclab.bench.run.RunResult.PauseRow;
import dev.gclab.heap.LiveSet;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.markcompact.CompactionReport;
import java.util.ArrayList;
import java.util.List;

/** Remembers the pauses: all of them, or so many of the first and the last as fill a screen. */
final class PauseHistory implements GcListener {
  private static final int SCREENFUL = 24;

  private final boolean keepsAll;
  private final List<PauseRow> pauses = new ArrayList<>();

  private LiveSet live = new LiveSet(0, 0);

  PauseHistory(boolean keepsAll) {
    this.keepsAll = keepsAll;
  }

  @Override
  public void pauseEnded(Pause pause) {
    if (!keepsAll && pauses.size() == SCREENFUL) {
      pauses.remove(SCREENFUL / 2);
    }
    pauses.add(PauseRow.of(pause));
    pause
        .report(CompactionReport.class)
        .ifPresent(full -> live = new LiveSet(full.liveObjects(), full.liveWords() * Long.BYTES));
  }

  List<PauseRow> pauses() {
    return List.copyOf(pauses);
  }

  /** Returns what the last full pause found alive. */
  LiveSet live() {
    return live;
  }
}
