package dev.gclab.bench.run;

import static dev.gclab.bench.cli.Text.count;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.dump.Dump;
import dev.gclab.bench.dump.LoadedDump;
import dev.gclab.bench.dump.TypeCount;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.event.HeapInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A heap dump, restored before each full pause. */
record DumpSource(Path path, Dump dump, int cycles, HeapOptions options) implements Source {
  /** Even a dump of only the live has some dead: the JVM has roots that no record names. */
  private static final double LITTLE_GARBAGE = 0.1;

  private static final String FILLERS = "int[]";

  private static final String LAYOUT_NOTE =
      "Bytes are in our layout, and weak referents count as live, so the totals differ from the"
          + " JVM's histogram.";
  private static final String COLD_NOTE =
      "A first pause runs before the JIT has compiled the collector; --cycles 5 shows warm ones.";
  private static final String NO_GARBAGE_NOTE =
      "This dump holds almost no garbage: it was taken without -all (jcmd PID GC.heap_dump -all"
          + " FILE), or under ZGC or Shenandoah, which dump only what is reachable.";

  @Override
  public String describe() {
    return "%s: %s, %s"
        .formatted(path, count(dump.objects(), "object"), Sizes.format(dump.bytes()));
  }

  @Override
  public Heap newHeap() {
    long enough = dump.heapBytes(options::regionBytes);
    HeapBuilder builder = options.builder(enough);
    HeapInfo heap = builder.info();
    String size = Sizes.format(heap.capacityBytes());
    if (!dump.fits(heap)) {
      throw new BadInputException(
          "%s does not fit a heap of %s; give --heap %s, or leave --heap out."
              .formatted(path, size, Sizes.spell(enough)));
    }
    Host.current()
        .require(
            options.footprint(heap, dump.objects()) + dump.hostBytes(),
            path + " in a heap of " + size,
            heap.capacityBytes() > enough ? "leave --heap out" : "take a smaller dump");
    return builder.build();
  }

  @Override
  public RunResult.Outcome run(Heap heap) {
    LoadedDump loaded = dump.loadInto(heap);
    List<TypeCount> before = TypeCount.histogram(heap);
    heap.collect();
    for (int cycle = 2; cycle <= cycles; cycle++) {
      loaded.restore();
      heap.collect();
    }
    List<TypeCount> survivors = TypeCount.histogram(heap);
    List<String> notes = new ArrayList<>(List.of(LAYOUT_NOTE));
    if (hasLittleGarbage(before, survivors)) {
      notes.add(NO_GARBAGE_NOTE);
    }
    if (cycles == 1) {
      notes.add(COLD_NOTE);
    }
    return new RunResult.OfDump(cycles, dump.objects(), dump.bytes(), survivors, notes);
  }

  private static boolean hasLittleGarbage(List<TypeCount> before, List<TypeCount> after) {
    return objects(after) >= (1 - LITTLE_GARBAGE) * objects(before)
        && bytesWithoutFillers(after) >= (1 - LITTLE_GARBAGE) * bytesWithoutFillers(before);
  }

  private static long objects(List<TypeCount> types) {
    return types.stream().mapToLong(TypeCount::objects).sum();
  }

  private static long bytesWithoutFillers(List<TypeCount> types) {
    return types.stream().filter(t -> !t.type().equals(FILLERS)).mapToLong(TypeCount::bytes).sum();
  }
}
