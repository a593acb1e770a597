package dev.gclab.bench.cli;

import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that describe a heap. A bad one is refused with a {@link BadInputException}. */
public final class HeapOptions {
  /** The {@code -XX:} flags, as a paragraph for a command's {@code --help}. */
  public static final String FLAGS_HELP = HeapFlags.HELP;

  private static final String XMN = "-Xmn";
  private static final String XLOG = "-Xlog";

  /** Which collectors a heap has. */
  public enum Collectors {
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
  public Optional<Long> heapBytes() {
    return Optional.ofNullable(heapBytes);
  }

  public Collectors collectors() {
    return collectors;
  }

  public boolean verify() {
    return verify;
  }

  public boolean stress() {
    return stress;
  }

  /** Returns the {@code -Xlog} options as typed, for the command to act on. */
  public List<String> logOptions() {
    return flags.otherOptions().stream().filter(option -> option.startsWith(XLOG)).toList();
  }

  /** Refuses an unknown or bad flag now, for a command that takes long to learn the heap's size. */
  public void checkFlags() {
    refusingBadValues(this::xxFlags);
  }

  /** Returns the region size that a heap of {@code bytes} would have. */
  public long regionBytes(long bytes) {
    return refusingBadValues(this::xxFlags)
        .regionBytes()
        .orElse(Heap.builder(bytes).info().regionBytes());
  }

  /** Returns the settings of the heap, which has {@code defaultBytes} unless --heap is given. */
  public HeapBuilder builder(long defaultBytes) {
    return refusingBadValues(() -> settings(heapBytes().orElse(defaultBytes)));
  }

  /** Creates that heap, or says which {@code -Xmx} it needs. */
  public Heap build(long defaultBytes) {
    HeapBuilder builder = builder(defaultBytes);
    Host.current().requireHeap(builder.info().capacityBytes(), verify);
    return refusingBadValues(builder::build);
  }

  private HeapFlags xxFlags() {
    return HeapFlags.of(flags.values());
  }

  private HeapBuilder settings(long bytes) {
    HeapFlags xx = xxFlags();
    HeapBuilder heap = naming("--heap", () -> Heap.builder(bytes));
    heap.verify(verify).stress(stress).collector(xx.full());
    if (collectors == Collectors.GENERATIONAL) {
      heap.collector(xx.young());
    }
    xx.regionBytes().ifPresent(size -> naming("G1HeapRegionSize", () -> heap.regionBytes(size)));
    xx.workers().ifPresent(count -> naming("ParallelGCThreads", () -> heap.workers(count)));
    Optional.ofNullable(workers).ifPresent(count -> naming("--workers", () -> heap.workers(count)));
    for (String option : flags.otherOptions()) {
      if (option.startsWith(XMN)) {
        naming(XMN, () -> heap.youngBytes(Sizes.parse(option.substring(XMN.length()))));
      } else if (option.startsWith("-Xmx") || option.startsWith("-Xms")) {
        throw new IllegalArgumentException(option + " is an option of java; ours is --heap");
      } else if (!option.startsWith(XLOG)) {
        throw new IllegalArgumentException("there is no option " + option);
      }
    }
    return heap;
  }

  /** The builder knows the ranges, but not how the user spelled the setting. */
  private static HeapBuilder naming(String option, Supplier<HeapBuilder> setting) {
    try {
      return setting.get();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
  }

  private <T> T refusingBadValues(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "%s; see '%s --help'.".formatted(e.getMessage(), command.qualifiedName()), e);
    }
  }
}
