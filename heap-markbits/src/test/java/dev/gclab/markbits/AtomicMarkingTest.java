package dev.gclab.markbits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AtomicMarkingTest {
  private static final int THREADS = 2;
  private static final int LAPS = 40;
  private static final int LAP_BITS = 1 << 14;
  private static final int SIZE = LAPS * LAP_BITS;

  private final MarkBitmap bitmap = new MarkBitmap(SIZE);

  private interface Lap {
    long run(int thread, int from, int to);
  }

  @Test
  void exactlyOneThreadWinsEachBit() throws Exception {
    long wins =
        race(
            (thread, from, to) -> {
              long won = 0;
              for (int bit = from; bit < to; bit++) {
                won += bitmap.markAtomically(bit) ? 1 : 0;
              }
              return won;
            });
    assertThat(wins).isEqualTo(SIZE);
    assertThat(bitmap.count(0, SIZE)).isEqualTo(SIZE);
  }

  /** Returns the sum of all laps. The threads start each lap together, so that they collide. */
  private static long race(Lap lap) throws Exception {
    AtomicInteger arrivals = new AtomicInteger();
    FutureTask<Long> rival = new FutureTask<>(() -> runLaps(lap, 1, arrivals));
    new Thread(rival).start();
    return runLaps(lap, 0, arrivals) + rival.get();
  }

  private static long runLaps(Lap lap, int thread, AtomicInteger arrivals) {
    try {
      long sum = 0;
      for (int i = 0; i < LAPS; i++) {
        arrivals.incrementAndGet();
        while (arrivals.get() < (i + 1) * THREADS) {
          Thread.onSpinWait();
        }
        sum += lap.run(thread, i * LAP_BITS, (i + 1) * LAP_BITS);
      }
      return sum;
    } finally {
      arrivals.addAndGet(LAPS * THREADS); // A thread that fails must not leave the other waiting.
    }
  }
}
