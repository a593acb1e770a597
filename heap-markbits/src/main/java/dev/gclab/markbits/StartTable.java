package dev.gclab.markbits;

/** V8's "before": a line for each byte value, holding a count and then the offsets of its bits. */
final class StartTable {
  private static final int LINE_LENGTH = 1 + Byte.SIZE;
  private static final byte[] LINES = generateLines();

  private StartTable() {}

  static int decode(long cell, int base, int[] positions, int count) {
    for (; cell != 0; cell >>>= Byte.SIZE, base += Byte.SIZE) {
      int line = (int) (cell & 0xFF) * LINE_LENGTH;
      for (int i = 1; i <= LINES[line]; i++) {
        positions[count++] = base + LINES[line + i];
      }
    }
    return count;
  }

  private static byte[] generateLines() {
    byte[] lines = new byte[256 * LINE_LENGTH];
    for (int value = 0; value < 256; value++) {
      int line = value * LINE_LENGTH;
      for (byte offset = 0; offset < Byte.SIZE; offset++) {
        if ((value >> offset & 1) != 0) {
          lines[line + ++lines[line]] = offset;
        }
      }
    }
    return lines;
  }
}
