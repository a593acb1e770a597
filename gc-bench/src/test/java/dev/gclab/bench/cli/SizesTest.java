package dev.gclab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
  @ParameterizedTest
  @CsvSource({
    "1000, 1000, 1000 B, 1m",
    "64k, 65536, 64 KiB, 1m",
    "1536M, 1610612736, 1.5 GiB, 1536m",
    "8G, 8589934592, 8 GiB, 8g",
    "1048577, 1048577, 1.0 MiB, 2m"
  })
  void readsAndPrints(String text, long bytes, String formatted, String spelled) {
    assertThat(Sizes.parse(text)).isEqualTo(bytes);
    assertThat(Sizes.format(bytes)).isEqualTo(formatted);
    assertThat(Sizes.spell(bytes)).isEqualTo(spelled);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1m", "1.5g", "8GB", "g", "99999999999t"})
  void refusesWhatJavaRefuses(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Sizes.parse(text))
        .withMessageContaining("512m");
  }
}
