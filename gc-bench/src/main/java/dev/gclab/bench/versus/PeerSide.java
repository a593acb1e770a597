package dev.gclab.bench.versus;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.gclab.bench.cli.ChildJvm;
import dev.gclab.bench.workload.Program;
import dev.gclab.heap.LiveSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** This JVM's own heap. Its options keep it from collecting unasked, and its log has the times. */
final class PeerSide implements Side {
  private final Job job;
  private int programRuns;

  @SuppressWarnings("UnusedVariable") // The store keeps the compiler from dropping the allocation.
  private byte @Nullable [] filler;

  PeerSide(Job job) {
    this.job = job;
  }

  @Override
  public Program start(Subject subject, double scale) {
    if (!subject.isRealProgram()) {
      return subject.workload().startInJava(scale, job.seed());
    }
    Program program = new Snapshot(Javac.run(scale));
    if (++programRuns == job.repeats() && !job.dump().isEmpty()) {
      dumpHeap();
    }
    return program;
  }

  /** Dumps the dead objects too, which takes no collection. */
  private void dumpHeap() {
    try {
      Files.deleteIfExists(Path.of(job.dump()));
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpHeap(job.dump(), false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public <T> T withoutPauses(Supplier<T> work) {
    return work.get();
  }

  @Override
  public void collectFull() {
    System.gc();
  }

  @Override
  public void collectYoung() {
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    long before = collections(collectors);
    while (collections(collectors) == before) {
      filler = new byte[FILLER_BYTES];
    }
  }

  private static long collections(List<GarbageCollectorMXBean> collectors) {
    return collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
  }

  @Override
  public void resetPauses() {}

  @Override
  public void reportPauses() {}

  /** Sums the class histogram, which includes the JVM's own objects. */
  @Override
  public LiveSet census() {
    Matcher row = Pattern.compile("\\d+: +(\\d+) +(\\d+) +(\\S+)").matcher(classHistogram());
    long objects = 0;
    long bytes = 0;
    while (row.find()) {
      if (!row.group(3).contains("jdk.internal.vm.Filler")) {
        objects += Long.parseLong(row.group(1));
        bytes += Long.parseLong(row.group(2));
      }
    }
    checkState(objects > 0, "jcmd gave no class histogram of this JVM");
    return new LiveSet(objects, bytes);
  }

  /** Asks from outside, since the MBean server's own objects would lengthen later pauses. */
  private String classHistogram() {
    ProcessBuilder jcmd =
        new ProcessBuilder(
            ChildJvm.currentJava().resolveSibling("jcmd").toString(),
            "-J-XX:TieredStopAtLevel=1",
            Long.toString(ProcessHandle.current().pid()),
            "GC.class_histogram");
    if (job.race() == Race.FULL) {
      jcmd.command().add("-all"); // Nothing is dead now, so it need not collect again.
    }
    try {
      return outputOf(jcmd);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Goes through a file: a pipe would fill up, since this JVM is stopped while jcmd prints. */
  private static String outputOf(ProcessBuilder jcmd) throws IOException {
    Path file = Files.createTempFile("gclab-versus-", ".txt");
    try {
      jcmd.redirectErrorStream(true).redirectOutput(file.toFile()).start().onExit().join();
      return new String(Files.readAllBytes(file), UTF_8);
    } finally {
      Files.delete(file);
    }
  }
}
