package dev.gclab.bench.cli;

import static dev.gclab.bench.cli.Sizes.GIB;
import static dev.gclab.bench.cli.Sizes.MIB;

import com.sun.management.OperatingSystemMXBean;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * The machine and the JVM that our heap has to fit in.
 *
 * @param memoryBytes the memory of the machine, or of the container
 * @param javaHeapBytes this JVM's {@code -Xmx}
 * @param roomBytes the part of that which one array can take: its largest generation
 * @param isYoungFixed whether {@code -Xmn} sizes the rest, which then does not grow with the heap
 */
public record Host(long memoryBytes, long javaHeapBytes, long roomBytes, boolean isYoungFixed) {
  /** What a JVM takes beside its heap: classes, compiled code, the compilers and stacks. */
  static final long JVM_BYTES = 80 * MIB;

  /** The most that the launcher gives to the young generation. */
  private static final long LAUNCHER_YOUNG_BYTES = 64 * MIB;

  /** For the command's own objects. */
  private static final long RESERVE_BYTES = 24 * MIB;

  /** Two bitmaps, the forwarding table, cards, block offsets and work lists. */
  private static final double COLLECTOR_SHARE = 0.07;

  /** The verifier's bitmaps, which grow by doubling. */
  private static final double VERIFIER_SHARE = 0.1;

  /** For each live object: a fingerprint, a number, and a place in a list that grows by half. */
  private static final int VERIFIER_BYTES_PER_OBJECT = 20;

  /** No workload has more live objects than one for so many bytes of its suggested heap. */
  public static final int WORKLOAD_BYTES_PER_OBJECT = 100;

  private static final long XMX_STEP = 64 * MIB;

  /** Returns the host of this JVM. */
  public static Host current() {
    long javaHeap = Runtime.getRuntime().maxMemory();
    long room =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getUsage().getMax())
            .filter(max -> max > 0)
            .max()
            .orElse(javaHeap);
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
    return new Host(memory, javaHeap, room, options.stream().anyMatch(o -> o.startsWith("-Xmn")));
  }

  /** Returns the workers that a heap has by default: one for each processor. */
  public static int defaultWorkers() {
    return Heap.builder(MIB).info().workers();
  }

  /** Returns the Java heap that one of our heaps takes, with all that its pauses need. */
  public static long footprint(long heapBytes) {
    return (long) (heapBytes * (1 + COLLECTOR_SHARE));
  }

  /** The same for a heap that is verified while {@code liveObjects} live in it. */
  public static long verifiedFootprint(long heapBytes, long liveObjects) {
    return footprint(heapBytes)
        + (long) (heapBytes * VERIFIER_SHARE)
        + liveObjects * VERIFIER_BYTES_PER_OBJECT;
  }

  /** The same for a workload in its suggested heap. */
  public static long verifiedFootprint(long heapBytes) {
    return verifiedFootprint(heapBytes, heapBytes / WORKLOAD_BYTES_PER_OBJECT);
  }

  /** Returns the largest heap to suggest for a workload: it fits this JVM and half the machine. */
  public long largestDefaultHeap(boolean verify) {
    long room = Math.min(memoryBytes / 2, usableBytes()) - RESERVE_BYTES;
    double overhead = (double) (verify ? verifiedFootprint(GIB) : footprint(GIB)) / GIB;
    long heap = Math.min(HeapBuilder.MAX_BYTES, (long) (room / overhead));
    long step = Math.max(MIB, Long.highestOneBit(heap) / 16);
    return Math.max(step, heap / step * step);
  }

  /** Returns whether this JVM can hold {@code bytes} of arrays. */
  public boolean fits(long bytes) {
    return bytes + RESERVE_BYTES <= usableBytes();
  }

  /** An {@code -Xmx} may promise more than there is, and a container then kills the JVM. */
  private long usableBytes() {
    return Math.min(roomBytes, memoryBytes - JVM_BYTES);
  }

  /**
   * Returns the {@code -Xmx} with which it could, under its present collector, whatever it has now.
   */
  public long xmxFor(long bytes) {
    // The tenth is for the survivor space, which the JVM leaves out of its maximum.
    double needed = bytes + RESERVE_BYTES;
    double xmx =
        isYoungFixed
            ? needed + 1.1 * Math.max(LAUNCHER_YOUNG_BYTES, javaHeapBytes - roomBytes)
            : needed * 1.1 * javaHeapBytes / roomBytes;
    return (long) Math.ceil(xmx / XMX_STEP) * XMX_STEP;
  }

  /**
   * Refuses a job that needs more than this JVM can hold.
   *
   * @param what the subject of the sentence, such as "a heap of 8 GiB"
   * @param otherwise another remedy, such as "choose a smaller --heap"
   */
  public void require(long bytes, String what, String otherwise) {
    if (fits(bytes)) {
      return;
    }
    String xmx = "-Xmx" + Sizes.spell(xmxFor(bytes));
    throw new BadInputException(
        xmxFor(bytes) + JVM_BYTES > memoryBytes
            ? "%s needs a JVM with %s, but this machine has %s; use a larger one, or %s."
                .formatted(what, xmx, Sizes.format(memoryBytes), otherwise)
            : "%s does not fit this JVM's %s; start java with %s, or %s."
                .formatted(what, Sizes.format(javaHeapBytes), xmx, otherwise));
  }
}
