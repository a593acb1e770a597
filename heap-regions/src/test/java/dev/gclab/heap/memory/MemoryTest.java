package dev.gclab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
  private final Memory memory = new Memory(8);

  private long[] contents() {
    return LongStream.range(0, memory.size()).map(memory::load).toArray();
  }

  @Test
  void refusesSizesThatNoArrayHas() {
    assertThat(new Memory(0).size()).isZero();
    assertThatIllegalArgumentException().isThrownBy(() -> new Memory(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> new Memory(Memory.MAX_WORDS + 1));
  }

  @Test
  void fillsAndCopiesOverlappingRanges() {
    memory.fill(1, 3, 7);
    memory.store(3, 9);
    memory.copy(1, 2, 4);
    assertThat(contents()).containsExactly(0, 7, 7, 7, 9, 0, 0, 0);
    memory.copy(3, 2, 3);
    assertThat(contents()).containsExactly(0, 7, 7, 9, 0, 0, 0, 0);
  }

  @Test
  void exchangesOnlyTheExpectedWord() {
    memory.store(2, 5);
    assertThat(memory.compareAndExchange(2, 4, 6)).isEqualTo(5);
    assertThat(memory.loadAcquire(2)).isEqualTo(5);
    assertThat(memory.compareAndExchange(2, 5, 6)).isEqualTo(5);
    assertThat(memory.loadAcquire(2)).isEqualTo(6);
  }

  @Test
  void bytesCountFromTheLowEndOfAWord() {
    memory.store(1, 0x0807060504030201L);
    memory.storeByte(10, (byte) -1);
    assertThat(memory.load(1)).isEqualTo(0x0807060504FF0201L);
    assertThat(memory.loadByte(15)).isEqualTo((byte) 8);
  }

  @Test
  void movesBytesAtEveryAlignmentAndLength() {
    Random random = new Random(1);
    byte[] model = new byte[64];
    byte[] source = new byte[40];
    for (int at = 0; at <= 16; at++) {
      for (int count = 0; count <= 33; count++) {
        random.nextBytes(source);
        memory.storeBytes(at, source, 3, count);
        System.arraycopy(source, 3, model, at, count);
        assertThat(bytesOf(memory)).isEqualTo(model);
        byte[] expected = new byte[40];
        byte[] loaded = new byte[40];
        System.arraycopy(source, 3, expected, 5, count);
        memory.loadBytes(at, loaded, 5, count);
        assertThat(loaded).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "3, 4, 0",
    "3, 4, 20",
    "4, 3, 20",
    "1, 6, 4096",
    "1, 6, 9001",
    "6, 1, 9001",
    "7, 7, 5000"
  })
  void copiesOverlappingBytesAsArraycopyDoes(int from, int to, int count) {
    Memory large = new Memory(1200);
    byte[] model = new byte[9600];
    new Random(2).nextBytes(model);
    large.storeBytes(0, model, 0, model.length);
    large.copyBytes(from, to, count);
    System.arraycopy(model, from, model, to, count);
    assertThat(bytesOf(large)).isEqualTo(model);
  }

  private static byte[] bytesOf(Memory memory) {
    byte[] bytes = new byte[(int) memory.size() * Long.BYTES];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = memory.loadByte(i);
    }
    return bytes;
  }

  @Test
  void copiesFewWordsAtEveryOverlap() {
    for (int count = 0; count <= 5; count++) {
      for (int from = 0; from + count <= 8; from++) {
        for (int to = 0; to + count <= 8; to++) {
          long[] model = LongStream.range(0, 8).toArray();
          LongStream.of(model).forEach(word -> memory.store(word, word));
          memory.copy(from, to, count);
          System.arraycopy(model, from, model, to, count);
          assertThat(contents()).isEqualTo(model);
        }
      }
    }
  }
}
