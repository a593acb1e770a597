package dev.gclab.bench.run;

import dev.gclab.bench.cli.HeapOptions;
import dev.gclab.bench.workload.Program;
import dev.gclab.bench.workload.Workload;
import dev.gclab.heap.Heap;
import dev.gclab.heap.event.PauseKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;

/** A workload, with a pause after each of its cycles. */
record WorkloadSource(Workload workload, double scale, long seed, int cycles, HeapOptions options)
    implements Source {

  @Override
  public String describe() {
    String shortScale =
        new BigDecimal(scale, new MathContext(4)).stripTrailingZeros().toPlainString();
    return "%s at scale %s, %s: %s"
        .formatted(workload, shortScale, TextReport.count(cycles, "cycle"), workload.description());
  }

  @Override
  public Heap newHeap() {
    return options.build(workload.heapBytes(scale));
  }

  @Override
  public RunResult.Outcome run(Heap heap) {
    boolean generational = heap.info().collectors().contains(PauseKind.YOUNG);
    try (Program program = workload.start(heap, scale, seed)) {
      for (int cycle = 1; cycle <= cycles; cycle++) {
        program.cycle();
        if (generational && cycle < cycles) {
          heap.collectYoung();
        } else {
          heap.collect();
        }
      }
      String checksum = HexFormat.of().toHexDigits(program.check());
      return new RunResult.OfWorkload(cycles, scale, seed, checksum, program.lines());
    }
  }
}
