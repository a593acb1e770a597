package dev.gclab.g1.plab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlabFlagsTest {
  @Test
  void defaultsAreHotSpots() {
    assertThat(PlabFlags.builder().build())
        .isEqualTo(new PlabFlags(true, 4096, 1024, 10, 75, 50, 10, 2048, Boosting.TOLERATED, 25));
    assertThat(PlabFlags.DEFAULTS.minPlabWords()).isEqualTo(258);
    assertThat(PlabFlags.builder().minTlabSize(1).build().minPlabWords()).isEqualTo(4);
  }

  @Test
  void eachFlagCanBeSetByNameInAnyOrder() {
    PlabFlags flags =
        PlabFlags.builder()
            .set("ResizePLAB", "false")
            .set("YoungPLABSize", "2K")
            .set("OldPLABSize", "0x20")
            .set("TargetPLABWastePct", "7")
            .set("PLABWeight", "35")
            .set("G1LastPLABAverageOccupancy", "99.7")
            .set("ParallelGCBufferWastePct", "3")
            .set("MinTLABSize", "64")
            .set("PLABBoosting", "off")
            .build();
    assertThat(flags)
        .isEqualTo(new PlabFlags(false, 2048, 32, 7, 35, 99.7, 3, 64, Boosting.OFF, 25));
    assertThat(flags.toBuilder().build()).isEqualTo(flags);
    assertThat(flags.toBuilder().youngPlabSize(300).build().youngPlabSize()).isEqualTo(300);
    assertThat(flags.toBuilder().set("ResizePLAB", "true").build().resizePlab()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "ResizePLAB, true, 1",
    "YoungPLABSize, 258, 257",
    "YoungPLABSize, 1m, 99999999999t",
    "OldPLABSize, 258, 257",
    "TargetPLABWastePct, 1, 0",
    "TargetPLABWastePct, 100, 101",
    "PLABWeight, 0, -1",
    "PLABWeight, 100, 101",
    "PLABWeight, 50, 4294967346",
    "PLABWeight, 50, 50.5",
    "PLABWeight, 50, ''",
    "G1LastPLABAverageOccupancy, 0.001, 0.0009",
    "G1LastPLABAverageOccupancy, 99.999, 100",
    "G1LastPLABAverageOccupancy, 30, NaN",
    "G1LastPLABAverageOccupancy, 30, half",
    "ParallelGCBufferWastePct, 0, -1",
    "ParallelGCBufferWastePct, 100, 101",
    "MinTLABSize, 1, 0",
    "MinTLABSize, 16k, 16q",
    "PLABBoosting, Always, sometimes"
  })
  void aBadValueIsRefusedByName(String name, String good, String bad) {
    assertThatNoException().isThrownBy(() -> PlabFlags.builder().set(name, good).build());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PlabFlags.builder().set(name, bad).build())
        .withMessageStartingWith(name + " must be ");
  }

  @Test
  void fullOccupancyIsValidBeforeJdk22() {
    PlabFlags.Builder old = PlabFlags.builder().jdk(17).lastPlabAverageOccupancy(100);
    assertThat(old.build().lastPlabWastePct()).isEqualTo(100);
    assertThatIllegalArgumentException().isThrownBy(old.lastPlabAverageOccupancy(100.1)::build);
  }

  @Test
  void anUnknownNameIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PlabFlags.builder().set("PlabWeight", "1"))
        .withMessage("PlabWeight is not a PLAB flag");
  }

  @Test
  void numbersMustFitTheirType() {
    assertThat(new FlagText("N", "2147483647").asInt()).isEqualTo(Integer.MAX_VALUE);
    assertThat(new FlagText("N", "2g").asLong()).isEqualTo(1L << 31);
    assertThatIllegalArgumentException().isThrownBy(new FlagText("N", "2g")::asInt);
  }

  @Test
  void aChosenSizeMustFitHalfARegion() {
    PlabFlags.DEFAULTS.checkFits(6);
    assertThatIllegalArgumentException().isThrownBy(() -> PlabFlags.DEFAULTS.checkFits(4));
    for (String name : new String[] {"YoungPLABSize", "OldPLABSize"}) {
      PlabFlags flags = PlabFlags.builder().set(name, "512").build();
      flags.checkFits(1024);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Plabs(flags, 1022, 1, (worker, to) -> new RecordingMemory()))
          .withMessage(name + " must be at most half a region, 511 words, not 512");
    }
  }
}
