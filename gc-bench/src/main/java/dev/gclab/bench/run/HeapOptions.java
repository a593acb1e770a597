package dev.gclab.bench.run;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.bench.cli.XxFlags;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.event.HeapInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that describe a heap. A bad one is refused with a {@link BadInputException}. */
final class HeapOptions {
  private static final String XMN = "-Xmn";
  private static final String XLOG = "-Xlog";

  /** Which collectors a heap has. */
  enum Collectors {
    /** The mark-compact alone. */
    FULL,
    /** Young evacuation, with the mark-compact behind it. */
    GENERATIONAL
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      converter = Sizes.Converter.class,
      description = "The heap's size, such as 512m or 8G. Default: chosen to fit.")
  private @Nullable Long heapBytes;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "The threads that work in a pause. Default: one for each processor.")
  private @Nullable Integer workers;

  @Option(
      names = "--collector",
      paramLabel = "full|generational",
      description = "The mark-compact alone (the default), or young pauses too.")
  private Collectors collectors = Collectors.FULL;

  @Option(names = "--verify", description = "Check the whole heap before and after each pause.")
  private boolean verify;

  @Option(names = "--stress", description = "Collect at every allocation; poison freed memory.")
  private boolean stress;

  @Mixin private XxFlags flags = new XxFlags();

  /** Returns {@code --heap}, if it was given. */
  Optional<Long> heapBytes() {
    return Optional.ofNullable(heapBytes);
  }

  boolean verify() {
    return verify;
  }

  boolean stress() {
    return stress;
  }

  /** Returns the {@code -Xlog} options as typed, for the command to act on. */
  List<String> logOptions() {
    return flags.otherOptions().stream().filter(option -> option.startsWith(XLOG)).toList();
  }

  /** Refuses what is wrong whatever the heap's size, which takes long to learn for a dump. */
  void checkBeforeSizing() {
    refusingBadValues(
        () -> {
          youngBytes();
          return withWorkers(sized(heapBytes().orElse(HeapBuilder.MAX_BYTES)), xxFlags());
        });
  }

  /** Returns the region size that a heap of {@code bytes} would have. */
  long regionBytes(long bytes) {
    return refusingBadValues(this::xxFlags)
        .regionBytes()
        .orElse(Heap.builder(bytes).info().regionBytes());
  }

  /** Returns the settings of the heap, which has {@code defaultBytes} unless --heap is given. */
  HeapBuilder builder(long defaultBytes) {
    return refusingBadValues(() -> settings(heapBytes().orElse(defaultBytes)));
  }

  /** Returns the Java heap that such a heap takes, with at most {@code liveObjects} in it. */
  long footprint(HeapInfo heap, long liveObjects) {
    return verify
        ? Host.verifiedFootprint(heap.capacityBytes(), liveObjects)
        : Host.footprint(heap.capacityBytes());
  }

  private HeapFlags xxFlags() {
    return HeapFlags.of(flags.values());
  }

  private HeapBuilder settings(long bytes) {
    HeapFlags xx = xxFlags();
    HeapBuilder heap =
        withWorkers(sized(bytes), xx).verify(verify).stress(stress).collector(xx.full());
    xx.regionBytes().ifPresent(size -> naming("G1HeapRegionSize", () -> heap.regionBytes(size)));
    youngBytes().ifPresent(size -> naming(XMN, () -> heap.youngBytes(size)));
    if (collectors == Collectors.GENERATIONAL) {
      // The collector judges its flags by the region size, so one region spares the wait for all.
      long region = heap.info().regionBytes();
      Heap.builder(region).regionBytes(region).workers(1).collector(xx.young()).build().close();
      heap.collector(xx.young());
    }
    return heap;
  }

  private static HeapBuilder sized(long bytes) {
    return naming("--heap", () -> Heap.builder(bytes));
  }

  private HeapBuilder withWorkers(HeapBuilder heap, HeapFlags xx) {
    xx.workers().ifPresent(count -> naming("ParallelGCThreads", () -> heap.workers(count)));
    Optional.ofNullable(workers).ifPresent(count -> naming("--workers", () -> heap.workers(count)));
    return heap;
  }

  /** Returns the last {@code -Xmn}, and refuses the other options of {@code java}. */
  @CanIgnoreReturnValue
  private Optional<Long> youngBytes() {
    Optional<Long> young = Optional.empty();
    for (String option : flags.otherOptions()) {
      if (option.startsWith(XMN)) {
        young = Optional.of(naming(XMN, () -> Sizes.parse(option.substring(XMN.length()))));
      } else if (option.startsWith("-Xmx") || option.startsWith("-Xms")) {
        throw new IllegalArgumentException(option + " is an option of java, and ours is --heap");
      } else if (!option.startsWith(XLOG)) {
        throw new IllegalArgumentException("there is no option " + option);
      }
    }
    return young;
  }

  /** The builder knows the ranges, but not how the user spelled the setting. */
  @CanIgnoreReturnValue
  private static <T> T naming(String option, Supplier<T> setting) {
    try {
      return setting.get();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
  }

  @CanIgnoreReturnValue
  private <T> T refusingBadValues(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "%s; see '%s --help'.".formatted(e.getMessage(), command.qualifiedName()), e);
    }
  }
}
