package dev.gclab.heap.region;

import static dev.gclab.heap.region.CardTable.CARD_WORDS;
import static dev.gclab.heap.region.CardTable.cardOf;

/**
 * For each card of an old region, where to start walking to find the objects on it.
 *
 * <p>A block is one object or a short run of whole objects. Each card knows the start of the block
 * that covers its first word. HotSpot packs that into a byte of logarithmic back-skips; here it is
 * the address itself.
 */
public final class BlockOffsetTable {
  private final int[] blockStarts;

  /** Creates a table for {@code regions}. */
  public BlockOffsetTable(Regions regions) {
    this.blockStarts = new int[(int) cardOf(regions.capacityWords())];
  }

  /** Records the block {@code [start, end)}. Workers may record disjoint blocks at once. */
  public void record(long start, long end) {
    for (long card = cardOf(start + CARD_WORDS - 1); card <= cardOf(end - 1); card++) {
      blockStarts[(int) card] = (int) start;
    }
  }

  /** Returns an object start at or before the card of {@code address}, which is old. */
  public long blockStart(long address) {
    return blockStarts[(int) cardOf(address)];
  }
}
