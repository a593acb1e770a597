package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Payloads and strings whose bytes follow from a number, so that they can be checked later. */
final class Contents {
  private static final int CHUNK = 4096;
  private static final int OFFSETS = 4093;
  private static final int DIGITS = 10;

  private final byte[] noise = new byte[CHUNK + OFFSETS];
  private final byte[] text = "customer-0000000000".getBytes(US_ASCII);
  private final byte[] read = new byte[CHUNK];
  private final Variable characters;

  Contents(SplittableRandom random, Variable temporary) {
    this.characters = temporary;
    random.nextBytes(noise);
  }

  /** Scatters numbers, and gives no two the same result: MurmurHash3's finalizer. */
  static int hash(int number) {
    int bits = (number ^ number >>> 16) * 0x85ebca6b;
    bits = (bits ^ bits >>> 13) * 0xc2b2ae35;
    return bits ^ bits >>> 16;
  }

  void allocatePayload(Variable array, int number, int length) {
    array.allocateBytes(length);
    for (int at = 0; at < length; at += CHUNK) {
      array.writeBytes(at, noise, offset(number, at), Math.min(CHUNK, length - at));
    }
  }

  void checkPayload(Variable array, int number, int length) {
    expect(!array.isNull(), "a payload is missing");
    expect(array.length(), length, "a payload's length");
    for (int at = 0; at < length; at += CHUNK) {
      expectBytes(array, at, noise, offset(number, at), Math.min(CHUNK, length - at));
    }
  }

  /** Allocates two objects, as Java does. The strings sort as their numbers do. */
  void allocateString(Variable string, int number) {
    spell(number);
    characters.allocateBytes(text.length);
    characters.writeBytes(0, text, 0, text.length);
    string.allocate(Layout.STRING, hash(number));
    string.store(0, characters);
  }

  void checkString(Variable string, int number) {
    expect(!string.isNull(), "a string is missing");
    expect(string.value(), hash(number), "a string's hash");
    spell(number);
    characters.load(string, 0);
    expectBytes(characters, 0, text, 0, text.length);
  }

  private void spell(int number) {
    int rest = number;
    for (int i = 1; i <= DIGITS; i++) {
      text[text.length - i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }

  private void expectBytes(Variable array, int at, byte[] source, int offset, int count) {
    array.readBytes(at, read, count);
    expect(Arrays.equals(read, 0, count, source, offset, offset + count), "bytes have changed");
  }

  private static int offset(int number, int at) {
    return Math.floorMod(number + at, OFFSETS);
  }
}
