package dev.gclab.g1.plab;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

/**
 * One bump-pointer buffer.
 *
 * <pre>
 * bottom          top            end       hardEnd
 *   | objects ...  |  remaining   | reserve  |
 * </pre>
 */
public final class Plab {
  /**
   * Words held back at the end, so that the tail always has room for one of HotSpot's fillers. Ours
   * need only one word, but with two the sizes and the waste compare with HotSpot's logs.
   */
  public static final long RESERVE_WORDS = 2;

  private long bottom;
  private long top;
  private long end;
  private long hardEnd;

  /** Creates a retired PLAB, in which nothing fits. */
  public Plab() {}

  /** Gives this retired PLAB {@code words} words, reserve included, from {@code address} on. */
  public void reset(long address, long words) {
    checkState(words() == 0, "a PLAB must be retired before it is refilled");
    checkArgument(address >= 0, "a PLAB cannot start at %s", address);
    checkArgument(words > RESERVE_WORDS, "a PLAB of %s words has room for nothing", words);
    bottom = address;
    top = address;
    hardEnd = address + words;
    end = hardEnd - RESERVE_WORDS;
  }

  /** Returns the address of {@code words} words, one or more, or {@link PlabMemory#NONE}. */
  public long allocate(long words) {
    assert words > 0 : "an object has at least one word";
    long address = top;
    if (words > end - address) {
      return PlabMemory.NONE;
    }
    top = address + words;
    return address;
  }

  /** Takes an object back if it is the last one in this PLAB, and returns whether it was. */
  public boolean undo(long address, long words) {
    // Without the second test, a neighbour just below an empty PLAB would pass.
    boolean last = address + words == top && address >= bottom;
    if (last) {
      top = address;
    }
    return last;
  }

  /** Has {@code memory} fill the tail, reserve included, and returns the tail's size. */
  public long retire(PlabMemory memory) {
    long tail = top;
    long tailWords = hardEnd - top;
    bottom = top = end = hardEnd = 0;
    if (tailWords > 0) {
      memory.fill(tail, tailWords);
    }
    return tailWords;
  }

  /** Returns the first address, while not retired. */
  public long bottom() {
    return bottom;
  }

  /** Returns the size, reserve included, or 0 when retired. */
  public long words() {
    return hardEnd - bottom;
  }

  /** Returns the size of the largest object that still fits. */
  public long remainingWords() {
    return end - top;
  }
}
