package dev.gclab.g1.plab;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The settings of PLABs, with HotSpot's names, defaults and ranges. A bad value is refused with an
 * {@link IllegalArgumentException} that names the flag.
 *
 * @param resizePlab {@code ResizePLAB}: whether sizes adapt at all
 * @param youngPlabSize {@code YoungPLABSize}: words, until the first pause has been sampled
 * @param oldPlabSize {@code OldPLABSize}: likewise
 * @param targetPlabWastePct {@code TargetPLABWastePct}: the waste to aim at, per 100 words copied
 * @param plabWeight {@code PLABWeight}: the latest pause's percentage in the average
 * @param lastPlabAverageOccupancy {@code G1LastPLABAverageOccupancy}: how full, in percent, a
 *     worker's last PLAB is expected to be
 * @param parallelGcBufferWastePct {@code ParallelGCBufferWastePct}: a PLAB is thrown away only when
 *     less than this percentage of it is left
 * @param minTlabSize {@code MinTLABSize}: bytes in the smallest PLAB, before its reserve
 * @param boosting {@code PLABBoosting}, which HotSpot does not have: when PLABs double
 * @param jdk the release whose sizing formula applies, which matters for replaying old logs
 */
public record PlabFlags(
    boolean resizePlab,
    long youngPlabSize,
    long oldPlabSize,
    int targetPlabWastePct,
    int plabWeight,
    double lastPlabAverageOccupancy,
    int parallelGcBufferWastePct,
    long minTlabSize,
    Boosting boosting,
    int jdk) {

  private static final long DEFAULT_YOUNG_WORDS = 4096;
  private static final long DEFAULT_OLD_WORDS = 1024;
  private static final long HOTSPOT_HEADER_WORDS = 2;

  /** Until JDK-8315765, the sizing took the occupancy for the empty share. */
  private static final int FIRST_JDK_WITH_OCCUPANCY_FIX = 22;

  private static final Map<String, BiConsumer<Builder, FlagText>> SETTERS =
      Map.of(
          "ResizePLAB", (b, text) -> b.resizePlab(text.asBoolean()),
          "YoungPLABSize", (b, text) -> b.youngPlabSize(text.asLong()),
          "OldPLABSize", (b, text) -> b.oldPlabSize(text.asLong()),
          "TargetPLABWastePct", (b, text) -> b.targetPlabWastePct(text.asInt()),
          "PLABWeight", (b, text) -> b.plabWeight(text.asInt()),
          "G1LastPLABAverageOccupancy", (b, text) -> b.lastPlabAverageOccupancy(text.asDouble()),
          "ParallelGCBufferWastePct", (b, text) -> b.parallelGcBufferWastePct(text.asInt()),
          "MinTLABSize", (b, text) -> b.minTlabSize(text.asLong()),
          "PLABBoosting", (b, text) -> b.boosting(text.asBoosting()));

  /** The names that {@link Builder#set} knows. */
  public static final Set<String> NAMES = SETTERS.keySet();

  /** The defaults of JDK 25. */
  public static final PlabFlags DEFAULTS =
      new PlabFlags(
          true,
          DEFAULT_YOUNG_WORDS,
          DEFAULT_OLD_WORDS,
          10,
          75,
          50,
          10,
          2048,
          Boosting.TOLERATED,
          25);

  /** Checks the ranges. The upper limit of the two sizes waits until the region size is known. */
  public PlabFlags {
    checkRange("TargetPLABWastePct", targetPlabWastePct, 1, 100);
    checkRange("PLABWeight", plabWeight, 0, 100);
    checkRange("ParallelGCBufferWastePct", parallelGcBufferWastePct, 0, 100);
    checkArgument(minTlabSize >= 1, "MinTLABSize must be at least 1, not %s", minTlabSize);
    checkArgument(
        0.001 <= lastPlabAverageOccupancy && lastPlabAverageOccupancy <= 100,
        "G1LastPLABAverageOccupancy must be from 0.001 to 100, not %s",
        lastPlabAverageOccupancy);
    checkArgument(
        lastPlabWastePct(lastPlabAverageOccupancy, jdk) > 0,
        "G1LastPLABAverageOccupancy must be below 100, or the sizing divides by zero");
    long min = minPlabWords(minTlabSize);
    checkSize("YoungPLABSize", youngPlabSize, DEFAULT_YOUNG_WORDS, min, Long.MAX_VALUE);
    checkSize("OldPLABSize", oldPlabSize, DEFAULT_OLD_WORDS, min, Long.MAX_VALUE);
  }

  /** Returns a builder that starts from the defaults. */
  public static Builder builder() {
    return DEFAULTS.toBuilder();
  }

  /** Returns a builder that starts from these flags. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  /** Returns the smallest size that the sizing chooses: 258 words by default. */
  public long minPlabWords() {
    return minPlabWords(minTlabSize);
  }

  private static long minPlabWords(long minTlabSize) {
    return Math.max(minTlabSize / Long.BYTES, HOTSPOT_HEADER_WORDS) + Plab.RESERVE_WORDS;
  }

  /** Returns the humongous limit, which no PLAB exceeds. */
  static long maxPlabWords(long regionWords) {
    return regionWords / 2;
  }

  long plabSize(Destination destination) {
    return destination == Destination.YOUNG ? youngPlabSize : oldPlabSize;
  }

  /** Returns how empty, in percent, a worker's last PLAB is expected to be. */
  double lastPlabWastePct() {
    return lastPlabWastePct(lastPlabAverageOccupancy, jdk);
  }

  private static double lastPlabWastePct(double occupancy, int jdk) {
    return jdk >= FIRST_JDK_WITH_OCCUPANCY_FIX ? 100 - occupancy : occupancy;
  }

  void checkFits(long regionWords) {
    long max = maxPlabWords(regionWords);
    checkArgument(max > Plab.RESERVE_WORDS, "a region of %s words holds no PLAB", regionWords);
    checkSize("YoungPLABSize", youngPlabSize, DEFAULT_YOUNG_WORDS, 0, max);
    checkSize("OldPLABSize", oldPlabSize, DEFAULT_OLD_WORDS, 0, max);
  }

  private static void checkRange(String name, int value, int min, int max) {
    checkArgument(
        min <= value && value <= max, "%s must be from %s to %s, not %s", name, min, max, value);
  }

  /** A default size is clamped instead of refused, so that the defaults suit any region. */
  private static void checkSize(String name, long words, long defaultWords, long min, long max) {
    if (words != defaultWords) {
      checkArgument(words >= min, "%s must be at least %s words, not %s", name, min, words);
      checkArgument(
          words <= max, "%s must be at most half a region, %s words, not %s", name, max, words);
    }
  }

  /** Collects settings in any order. Each method sets the component of the same name. */
  public static final class Builder {
    private boolean resizePlab;
    private long youngPlabSize;
    private long oldPlabSize;
    private int targetPlabWastePct;
    private int plabWeight;
    private double lastPlabAverageOccupancy;
    private int parallelGcBufferWastePct;
    private long minTlabSize;
    private Boosting boosting;
    private int jdk;

    private Builder(PlabFlags from) {
      resizePlab = from.resizePlab;
      youngPlabSize = from.youngPlabSize;
      oldPlabSize = from.oldPlabSize;
      targetPlabWastePct = from.targetPlabWastePct;
      plabWeight = from.plabWeight;
      lastPlabAverageOccupancy = from.lastPlabAverageOccupancy;
      parallelGcBufferWastePct = from.parallelGcBufferWastePct;
      minTlabSize = from.minTlabSize;
      boosting = from.boosting;
      jdk = from.jdk;
    }

    /** Sets a flag from the two halves of {@code -XX:name=value}, read as {@link FlagText}. */
    public Builder set(String name, String value) {
      BiConsumer<Builder, FlagText> setter = SETTERS.get(name);
      if (setter == null) {
        throw new IllegalArgumentException(name + " is not a PLAB flag");
      }
      setter.accept(this, new FlagText(name, value));
      return this;
    }

    /** Sets {@code ResizePLAB}. */
    public Builder resizePlab(boolean value) {
      resizePlab = value;
      return this;
    }

    /** Sets {@code YoungPLABSize}, in words. */
    public Builder youngPlabSize(long value) {
      youngPlabSize = value;
      return this;
    }

    /** Sets {@code OldPLABSize}, in words. */
    public Builder oldPlabSize(long value) {
      oldPlabSize = value;
      return this;
    }

    /** Sets {@code TargetPLABWastePct}. */
    public Builder targetPlabWastePct(int value) {
      targetPlabWastePct = value;
      return this;
    }

    /** Sets {@code PLABWeight}. */
    public Builder plabWeight(int value) {
      plabWeight = value;
      return this;
    }

    /** Sets {@code G1LastPLABAverageOccupancy}. */
    public Builder lastPlabAverageOccupancy(double value) {
      lastPlabAverageOccupancy = value;
      return this;
    }

    /** Sets {@code ParallelGCBufferWastePct}. */
    public Builder parallelGcBufferWastePct(int value) {
      parallelGcBufferWastePct = value;
      return this;
    }

    /** Sets {@code MinTLABSize}, in bytes. */
    public Builder minTlabSize(long value) {
      minTlabSize = value;
      return this;
    }

    /** Sets when PLABs double. */
    public Builder boosting(Boosting value) {
      boosting = value;
      return this;
    }

    /** Sets the release whose sizing formula applies. */
    public Builder jdk(int value) {
      jdk = value;
      return this;
    }

    /** Returns the flags, or refuses a value that is out of range. */
    public PlabFlags build() {
      return new PlabFlags(
          resizePlab,
          youngPlabSize,
          oldPlabSize,
          targetPlabWastePct,
          plabWeight,
          lastPlabAverageOccupancy,
          parallelGcBufferWastePct,
          minTlabSize,
          boosting,
          jdk);
    }
  }
}
