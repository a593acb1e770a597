package dev.gclab.bench.versus;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.ChildJvm;
import dev.gclab.bench.cli.FailedRunException;
import dev.gclab.bench.cli.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the children, one at a time, and sets their times side by side. */
final class Contest {
  private static final String OURS = "gclab";

  /** Reading a dump takes an index beside the heap. */
  private static final double DUMP_INDEX_SHARE = 0.5;

  private final Path java;
  private final Job job;
  private final boolean cold;
  private final Consumer<String> progress;
  private final Map<Peer, Transcript> peers = new LinkedHashMap<>();
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private final Map<String, List<String>> options = new LinkedHashMap<>();

  Contest(Path java, Job job, boolean cold, Consumer<String> progress) {
    this.java = java;
    this.job = job;
    this.cold = cold;
    this.progress = progress;
  }

  Result run(List<Peer> wanted) {
    ChildJvm host = ChildJvm.of(java).hosting(hostBytes());
    for (Peer peer : wanted) {
      peer.obstacle(java)
          .ifPresentOrElse(
              reason -> skipped.put(peer.toString(), reason),
              () -> peers.put(peer, new Transcript(job.race())));
    }
    Transcript ours = new Transcript(job.race());
    try {
      Path dump = Files.createTempFile("gclab-versus-", ".hprof");
      dump.toFile().deleteOnExit();
      try {
        runPeers(dump.toString());
        runSide(OURS, host, job.withDump(dump.toString()), ours);
      } finally {
        Files.deleteIfExists(dump);
      }
    } catch (IOException e) {
      throw BadInputException.noTemporaryFile(e);
    }
    return result(ours);
  }

  private long hostBytes() {
    long index = hasRealProgram() ? (long) (job.heapBytes() * DUMP_INDEX_SHARE) : 0;
    return Host.verifiedFootprint(job.heapBytes()) + index;
  }

  private boolean hasRealProgram() {
    return job.subjects().contains(Subject.JAVAC);
  }

  /** One peer also dumps the real program's heap: not Shenandoah, which leaves out the dead. */
  private void runPeers(String dump) {
    Optional<Peer> dumper = peers.keySet().stream().filter(p -> !p.isShenandoah()).findFirst();
    peers.forEach(
        (peer, transcript) -> {
          Job sideJob = dumper.equals(Optional.of(peer)) ? job.withDump(dump) : job;
          runSide(peer.toString(), peer.jvm(java, job), sideJob, transcript);
        });
    if (dumper.isEmpty() && hasRealProgram()) {
      Job dumping = job.withDump(dump).part(List.of(Subject.JAVAC), job.repeats());
      runChild(Contestant.PEER, Peer.SERIAL.jvm(java, job), dumping);
    }
  }

  private void runSide(String name, ChildJvm jvm, Job sideJob, Transcript transcript) {
    options.put(name, jvm.options());
    for (Job part : split(sideJob)) {
      progress.accept(
          name + ": " + (part.subjects().size() == 1 ? part.subjects().get(0) : "the workloads"));
      transcript.read(runChild(name.equals(OURS) ? Contestant.OURS : Contestant.PEER, jvm, part));
    }
  }

  private static List<String> runChild(String side, ChildJvm jvm, Job part) {
    return jvm.run(
        Contestant.class, Stream.concat(Stream.of(side), part.arguments().stream()).toList());
  }

  /**
   * Returns a job for each child. Workloads share one, but the real program has its own, since its
   * classes and compiled code would lengthen a peer's other pauses.
   */
  private List<Job> split(Job whole) {
    if (cold) {
      return whole.subjects().stream()
          .flatMap(s -> Collections.nCopies(whole.repeats(), whole.part(List.of(s), 1)).stream())
          .toList();
    }
    return whole.subjects().stream()
        .collect(Collectors.partitioningBy(Subject::isRealProgram))
        .values()
        .stream()
        .filter(subjects -> !subjects.isEmpty())
        .map(subjects -> whole.part(subjects, whole.repeats()))
        .toList();
  }

  private Result result(Transcript ours) {
    List<Row> rows = job.subjects().stream().map(s -> row(s, ours.measurement(s))).toList();
    return new Result(
        job.race().toString(),
        cold,
        ours.jdk(),
        job.scale(),
        job.seed(),
        job.heapBytes(),
        job.workers(),
        job.warmUps(),
        job.repeats(),
        peers.keySet().stream().map(Peer::toString).toList(),
        rows,
        skipped,
        options);
  }

  private Row row(Subject subject, Measurement ours) {
    Map<String, Measurement> valid = new LinkedHashMap<>();
    peers.forEach(
        (peer, transcript) -> {
          Optional<String> flaw = transcript.flaw(subject);
          Measurement theirs = transcript.measurement(subject);
          if (theirs.checksum() != ours.checksum()) {
            throw new FailedRunException(
                "the checksums of %s differ between our heap and %s".formatted(subject, peer));
          } else if (flaw.isPresent()) {
            skipped.put(peer + " on " + subject, flaw.get());
          } else {
            valid.put(peer.toString(), theirs);
          }
        });
    return Row.of(subject, ours, valid, valid.size() == peers.size());
  }
}
