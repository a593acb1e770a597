package dev.gclab.bench.run;

import static dev.gclab.bench.cli.Text.spell;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.gclab.bench.dump.TypeCount;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PhaseTime;
import java.util.List;

/**
 * What a run found. The components are the keys of its JSON.
 *
 * @param source the workload's name, or the dump's path
 * @param verified whether the verifier passed the heap before and after every pause
 * @param liveObjects what the last full pause marked
 * @param pauseCount how many pauses ran
 * @param pauses all of them for JSON; for people, the first and the last few
 */
record RunResult(
    String source,
    long heapBytes,
    long regionBytes,
    int workers,
    boolean verified,
    long liveObjects,
    long liveBytes,
    long pauseCount,
    List<PauseRow> pauses,
    @JsonUnwrapped Outcome outcome) {

  /** The part that depends on the kind of source. */
  sealed interface Outcome {}

  /** A workload's size, the checksum of its graph in hexadecimal, and what it had to say. */
  record OfWorkload(int cycles, double scale, long seed, String checksum, List<String> lines)
      implements Outcome {}

  /** What a dump held, what of it survived, and how to read those figures. */
  record OfDump(
      int cycles,
      long loadedObjects,
      long loadedBytes,
      List<TypeCount> survivors,
      List<String> notes)
      implements Outcome {}

  /** A pause, without the collector's reports. */
  record PauseRow(
      long id,
      String kind,
      String cause,
      double millis,
      long usedBeforeBytes,
      long usedAfterBytes,
      List<PhaseRow> phases) {

    static PauseRow of(Pause pause) {
      return new PauseRow(
          pause.id(),
          spell(pause.kind()),
          spell(pause.cause()),
          pause.millis(),
          pause.usedBeforeBytes(),
          pause.usedAfterBytes(),
          PhaseRow.of(pause.phases()));
    }
  }

  /** A phase, and the phases inside it. */
  record PhaseRow(String name, double millis, List<PhaseRow> phases) {
    static List<PhaseRow> of(List<PhaseTime> times) {
      return times.stream()
          .map(time -> new PhaseRow(time.phase().name(), time.millis(), of(time.children())))
          .toList();
    }
  }
}
