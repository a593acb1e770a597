package dev.gclab.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gclab.g1.evacuation.EvacuationReport;
import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.g1.plab.Destination;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.markcompact.MarkCompact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
  private static final double SMALL = 0.002;
  private static final double TINY = 0.00003;
  private static final long SEED = 7;

  private static HeapBuilder builder(Workload workload, double scale, boolean generational) {
    HeapBuilder builder =
        Heap.builder(workload.heapBytes(scale)).workers(2).collector(new MarkCompact());
    return generational ? builder.collector(new G1Evacuation()) : builder;
  }

  private static long checksumInJava(Workload workload, double scale, int cycles) {
    try (Program program = workload.startInJava(scale, SEED)) {
      IntStream.range(0, cycles).forEach(i -> program.cycle());
      return program.check();
    }
  }

  @ParameterizedTest
  @EnumSource
  void buildsTheSameGraphAsInJavaUnderEitherCollector(Workload workload) {
    long expected = checksumInJava(workload, SMALL, 2);
    for (boolean generational : new boolean[] {false, true}) {
      try (Heap heap = builder(workload, SMALL, generational).verify(true).build()) {
        try (Program program = workload.start(heap, SMALL, SEED)) {
          for (int cycle = 0; cycle < 2; cycle++) {
            program.cycle();
            assertThat(heap.usedBytes()).isGreaterThan(heap.verify().bytes());
            Pause unused = generational ? heap.collectYoung() : heap.collect();
          }
          assertThat(program.check()).isEqualTo(expected);
          assertThat(program.lines()).isNotEmpty();
        }
        assertThat(heap.verify().objects()).isZero();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void survivesAPauseAtEveryAllocation(Workload workload) {
    try (Heap heap = builder(workload, TINY, true).workers(1).stress(true).build();
        Program program = workload.start(heap, TINY, SEED)) {
      program.cycle();
      assertThat(program.check()).isEqualTo(checksumInJava(workload, TINY, 1));
    }
  }

  @ParameterizedTest
  @EnumSource
  void startsWithoutAPauseAndLeavesGarbage(Workload workload) {
    double scale = 1.0 / 64;
    try (Heap heap = builder(workload, scale, true).build();
        NoPauseScope scope = heap.forbidPauses();
        Program program = workload.start(heap, scale, SEED)) {
      assertThat(heap.usedBytes())
          .isGreaterThan(heap.verify().bytes())
          .isLessThan(workload.heapBytes(scale) * 6 / 10);
    }
  }

  @ParameterizedTest
  @EnumSource
  void noticesDamage(Workload workload) {
    try (Heap heap = builder(workload, SMALL, false).build();
        Program program = workload.start(heap, SMALL, SEED)) {
      heap.collect();
      zeroSmallObjects(heap.space());
      assertThatThrownBy(program::check).isInstanceOf(DamagedGraphException.class);
    }
  }

  private static void zeroSmallObjects(HeapSpace space) {
    for (Region region : space.regions().matching(r -> r.state() == RegionState.OLD)) {
      for (long object = region.bottom(); object < region.top(); object += space.sizeOf(object)) {
        if (space.sizeOf(object) < 8) {
          space.memory().fill(object + 1, object + space.sizeOf(object), 0);
        }
      }
    }
  }

  @Test
  void binaryTreesPrintsThePublishedValues() {
    Workload workload = Workload.named("binary-trees").orElseThrow();
    double scale = Workload.scaleOfDepth(10);
    try (Heap heap = builder(workload, scale, true).build();
        Program program = workload.start(heap, scale, SEED)) {
      program.cycle();
      assertThat(program.lines())
          .containsExactly(
              "stretch tree of depth 11\t check: 4095",
              "1024\t trees of depth 4\t check: 31744",
              "256\t trees of depth 6\t check: 32512",
              "64\t trees of depth 8\t check: 32704",
              "16\t trees of depth 10\t check: 32752",
              "long lived tree of depth 10\t check: 2047");
    }
  }

  @Test
  void spikyPromotionIdlesAndThenSpikes() {
    List<Long> copiedBytes = new ArrayList<>();
    try (Heap heap = builder(Workload.SPIKY_PROMOTION, 0.06, true).youngBytes(12 << 20).build();
        Program program = Workload.SPIKY_PROMOTION.start(heap, 0.06, SEED)) {
      heap.addListener(
          new GcListener() {
            @Override
            public void pauseEnded(Pause pause) {
              EvacuationReport report = pause.report(EvacuationReport.class).orElseThrow();
              long words =
                  report.copiedWords(Destination.YOUNG) + report.copiedWords(Destination.OLD);
              copiedBytes.add(words * Long.BYTES);
            }
          });
      program.cycle();
    }
    assertThat(copiedBytes.subList(0, 7)).allMatch(bytes -> bytes < 4096);
    assertThat(Collections.max(copiedBytes)).isGreaterThan(2 << 20);
  }

  @Test
  void refusesUnknownNamesAndBadSizes() {
    assertThat(Workload.named("RETAIN_TREE")).isEmpty();
    for (double scale : new double[] {0, -1, 16, Double.NaN}) {
      assertThatThrownBy(() -> Workload.SERIAL.heapBytes(scale)).hasMessageContaining("a scale is");
    }
    assertThatThrownBy(() -> Workload.scaleOfDepth(24)).hasMessageContaining("a depth is");
  }
}
