package dev.gclab.g1.plab;

import java.util.ArrayList;
import java.util.List;

/** One stretch of memory that notes each call. */
final class RecordingMemory implements PlabMemory {
  final List<String> calls = new ArrayList<>();
  long top;
  long end = Long.MAX_VALUE;

  @Override
  public void refill(Plab plab, long minWords, long desiredWords) {
    calls.add("refill " + minWords + ".." + desiredWords);
    long words = Math.min(desiredWords, end - top);
    if (words >= minWords) {
      plab.reset(top, words);
      top += words;
    }
  }

  @Override
  public long allocate(long words) {
    calls.add("direct " + words);
    if (words > end - top) {
      return NONE;
    }
    top += words;
    return top - words;
  }

  @Override
  public void fill(long address, long words) {
    calls.add("fill " + address + "+" + words);
  }
}
