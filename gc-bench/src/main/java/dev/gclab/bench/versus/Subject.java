package dev.gclab.bench.versus;

import com.google.common.collect.ImmutableList;
import dev.gclab.bench.workload.Workload;
import java.util.List;
import java.util.stream.Stream;

/** What one row times: a workload, a workload that stores into old objects, or a real program. */
record Subject(String name) {
  private static final String STORES = "+stores";

  static final Subject JAVAC = new Subject("javac");

  /** These graphs are made old first. What one cycle then stores into them is what survives. */
  static final ImmutableList<Subject> WITH_STORES =
      Stream.of(Workload.LRU_FRAGGER, Workload.HASH_MAP, Workload.HUGE_ARRAY)
          .map(workload -> new Subject(workload + STORES))
          .collect(ImmutableList.toImmutableList());

  static Subject of(Workload workload) {
    return new Subject(workload.toString());
  }

  static List<Subject> listOf(Workload... workloads) {
    return Stream.of(workloads).map(Subject::of).toList();
  }

  boolean isRealProgram() {
    return equals(JAVAC);
  }

  boolean hasStores() {
    return name.endsWith(STORES);
  }

  Workload workload() {
    return Workload.named(name.replace(STORES, "")).orElseThrow();
  }

  /** Returns whether miss latency or memory bandwidth decides the time, whoever collects. */
  boolean isBoundByHardware() {
    return listOf(Workload.SHUFFLED_LIST, Workload.HUMONGOUS_ARRAYS).contains(this);
  }

  @Override
  public String toString() {
    return name;
  }
}
