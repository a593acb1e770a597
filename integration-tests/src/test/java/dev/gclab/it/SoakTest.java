package dev.gclab.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A million verified collections: {@code mvn verify -Psoak}. {@code -Dsoak.collections} sets
 * another count, and {@code -Dsoak.seed} the first seed.
 */
class SoakTest {
  private static final long ENOUGH_FOR_EVERY_PATH = 1000;

  @Test
  @Tag("soak")
  void noObjectIsEverLost() {
    System.out.print(
        soak(Long.getLong("soak.seed", 1), Long.getLong("soak.collections", 1_000_000)).summary());
  }

  @Test
  void aShortSoakSumsUpWhatItDid() {
    assertThat(soak(1, ENOUGH_FOR_EVERY_PATH).summary())
        .containsPattern("verified collections +1,\\d{3}")
        .contains("heaps up to 128 KiB", "workers: 2", "humongous moves");
  }

  private static Soak soak(long firstSeed, long collections) {
    Soak soak = new Soak(firstSeed, collections);
    soak.run();

    assertThat(soak.collections()).isGreaterThanOrEqualTo(collections);
    for (RarePath path : RarePath.values()) {
      if (collections >= ENOUGH_FOR_EVERY_PATH && !path.needsARace()) {
        assertThat(soak.count(path)).as("%s", path).isPositive();
      }
    }
    return soak;
  }
}
