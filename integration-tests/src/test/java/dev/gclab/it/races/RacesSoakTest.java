package dev.gclab.it.races;

import org.junit.jupiter.api.Tag;

/** The same scenarios, in up to a hundred times as many interleavings. */
@Tag("soak")
class RacesSoakTest extends RacesTest {
  @Override
  int scaled(int interleavings) {
    return 100 * interleavings;
  }
}
