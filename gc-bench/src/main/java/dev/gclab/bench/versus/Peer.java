package dev.gclab.bench.versus;

import dev.gclab.bench.cli.ChildJvm;
import dev.gclab.bench.cli.Sizes;
import java.nio.file.Path;
import java.util.Optional;

/** One of HotSpot's collectors, with or without compact object headers. */
enum Peer {
  SERIAL("Serial", false),
  SERIAL_COMPACT("Serial", true),
  PARALLEL("Parallel", false),
  PARALLEL_COMPACT("Parallel", true),
  G1("G1", false),
  G1_COMPACT("G1", true),
  SHENANDOAH("Shenandoah", false),
  SHENANDOAH_COMPACT("Shenandoah", true);

  private final String collector;
  private final boolean compact;

  Peer(String collector, boolean compact) {
    this.collector = collector;
    this.compact = compact;
  }

  boolean isShenandoah() {
    return collector.equals("Shenandoah");
  }

  /** Returns why this JDK cannot run the peer, if it cannot. */
  Optional<String> obstacle(Path java) {
    if (select(java).starts()) {
      return Optional.empty();
    }
    boolean hasCollector = ChildJvm.of(java).with(collectorOption()).starts();
    return Optional.of("this JDK lacks " + (hasCollector ? "compact object headers" : collector));
  }

  ChildJvm jvm(Path java, Job job) {
    ChildJvm jvm =
        select(java)
            .withHeap(job.heapBytes())
            .with("-XX:ParallelGCThreads=" + job.workers(), "-XX:-UseDynamicNumberOfGCThreads")
            .with("-XX:-ExplicitGCInvokesConcurrent", "-Xlog:gc:stdout:none");
    return job.race() == Race.MUTATOR ? jvm : pausingOnlyWhenAsked(jvm, job);
  }

  private ChildJvm pausingOnlyWhenAsked(ChildJvm base, Job job) {
    ChildJvm jvm = base.with("-XX:MetaspaceSize=512m");
    String young = "-Xmn" + Sizes.spell(job.youngBytes());
    return switch (this) {
      case SERIAL, SERIAL_COMPACT -> jvm.with(young);
      case PARALLEL, PARALLEL_COMPACT ->
          jvm.with(young, "-XX:-UseAdaptiveSizePolicy", "-XX:SurvivorRatio=8")
              .withIfAccepted("-XX:-ScavengeBeforeFullGC");
      case G1, G1_COMPACT ->
          jvm.with(young, "-XX:-G1UseAdaptiveIHOP", "-XX:InitiatingHeapOccupancyPercent=100");
      case SHENANDOAH, SHENANDOAH_COMPACT ->
          jvm.with("-XX:+UnlockDiagnosticVMOptions", "-XX:ShenandoahGCMode=passive");
    };
  }

  private ChildJvm select(Path java) {
    ChildJvm jvm = ChildJvm.of(java).with(collectorOption());
    return compact
        ? jvm.with("-XX:+UnlockExperimentalVMOptions", "-XX:+UseCompactObjectHeaders")
        : jvm;
  }

  private String collectorOption() {
    return "-XX:+Use" + collector + "GC";
  }

  @Override
  public String toString() {
    return compact ? collector + "-compact" : collector;
  }
}
