package dev.gclab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  private static final long OBJECT = 3;

  private final Memory memory = new Memory(8);

  @ParameterizedTest
  @CsvSource({
    "0, 0, 1",
    "2, 1, 1",
    "30, 0, 1",
    "0, 30, 1",
    "31, 0, 2",
    "15, 16, 2",
    "2147483000, 600, 2"
  })
  void anObjectTellsItsOwnParts(long slots, long words, long headerWords) {
    long size = ObjectLayout.sizeFor(slots + words);
    long header = Header.of(Header.MAX_SHAPE, size, slots);
    ObjectLayout.format(memory, OBJECT, header, size, slots);
    assertThat(size).isEqualTo(headerWords + slots + words);
    assertThat(memory.load(OBJECT)).isEqualTo(header);
    assertThat(memory.load(OBJECT + headerWords)).isZero();
    for (long seen : new long[] {header, Header.selfForwarded(Header.withAge(header, 15))}) {
      assertThat(ObjectLayout.size(memory, OBJECT, seen)).isEqualTo(size);
      assertThat(ObjectLayout.firstSlot(OBJECT, seen)).isEqualTo(OBJECT + headerWords);
      assertThat(ObjectLayout.slotCount(memory, OBJECT, seen)).isEqualTo(slots);
      assertThat(ObjectLayout.slotsEnd(memory, OBJECT, seen)).isEqualTo(OBJECT + size - words);
      assertThat(ObjectLayout.wordCount(memory, OBJECT, seen)).isEqualTo(words);
      assertThat(ObjectLayout.byteCount(memory, OBJECT, seen)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 7, 8, 9, 240, 241, (1L << 33) + 3})
  void aByteArrayKnowsItsExactLength(long length) {
    long size = ObjectLayout.sizeFor((length + 7) / 8);
    long header = Header.ofBytes(5, size, length);
    ObjectLayout.format(memory, OBJECT, header, size, 0);
    assertThat(ObjectLayout.byteCount(memory, OBJECT, header)).isEqualTo(length);
    assertThat(ObjectLayout.wordCount(memory, OBJECT, header)).isZero();
    assertThat(Header.shape(header)).isEqualTo(5);
    assertThat(Header.age(header)).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 31, 32, 33})
  void aFillerFitsAnyGap(long size) {
    ObjectLayout.formatFiller(memory, OBJECT, size);
    long header = memory.load(OBJECT);
    assertThat(Header.isFiller(header)).isTrue();
    assertThat(ObjectLayout.size(memory, OBJECT, header)).isEqualTo(size);
    assertThat(ObjectLayout.slotCount(memory, OBJECT, header)).isZero();
  }

  @Test
  void theFieldsOfAHeaderLeaveEachOtherAlone() {
    for (int shape : new int[] {1, Header.MAX_SHAPE}) {
      for (int hash : new int[] {0, 1, Header.MAX_HASH}) {
        for (int age = 0; age <= Header.MAX_AGE; age++) {
          long oldest = Header.withAge(Header.of(shape, 31, 30), Header.MAX_AGE);
          long header = Header.withAge(Header.withHash(oldest, hash), age);
          assertThat(List.of(Header.shape(header), Header.hash(header), Header.age(header)))
              .containsExactly(shape, hash, age);
          assertThat(ObjectLayout.size(memory, OBJECT, header)).isEqualTo(31);
          assertThat(
                  Header.isFiller(header) || Header.hasBytes(header) || Header.isForwarded(header))
              .isFalse();
        }
      }
    }
  }

  @Test
  void aHeaderForwardsToACopyOrToItself() {
    for (long copy : new long[] {0, 1, Memory.MAX_WORDS - 1}) {
      assertThat(Header.isForwarded(Header.forwardingTo(copy))).isTrue();
      assertThat(Header.forwardee(OBJECT, Header.forwardingTo(copy))).isEqualTo(copy);
    }
    long header = Header.withHash(Header.of(9, 4, 2), 77);
    long self = Header.selfForwarded(header);
    assertThat(Header.isForwarded(self)).isTrue();
    assertThat(Header.forwardee(OBJECT, self)).isEqualTo(OBJECT);
    assertThat(Header.unforwarded(self)).isEqualTo(header);
  }

  @Test
  void aSlotIsOneOfNullAReferenceAndASmallInteger() {
    assertThat(Slot.isReference(Slot.NULL) || Slot.isSmi(Slot.NULL)).isFalse();
    for (long number : new long[] {0, 1, 2, Memory.MAX_WORDS}) {
      long[] slots = {Slot.reference(number), Slot.smi(-number)};

      assertThat(LongStream.of(slots).filter(Slot::isReference).map(Slot::address))
          .containsExactly(number);
      assertThat(LongStream.of(slots).filter(Slot::isSmi).map(Slot::smiValue))
          .containsExactly(-number);
    }
  }
}
