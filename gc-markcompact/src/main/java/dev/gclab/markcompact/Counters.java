package dev.gclab.markcompact;

import java.util.concurrent.atomic.LongAdder;

/** What the phases count for the {@link CompactionReport}. Any worker may add. */
final class Counters {
  final LongAdder liveObjects = new LongAdder();
  final LongAdder liveWords = new LongAdder();
  final LongAdder steals = new LongAdder();
  final LongAdder trashedRegions = new LongAdder();
  final LongAdder regionsWalked = new LongAdder();
  final LongAdder regionTails = new LongAdder();
  final LongAdder tailWords = new LongAdder();
  final LongAdder wordsMoved = new LongAdder();
  final LongAdder humongousMoves = new LongAdder();

  CompactionReport reportAndReset() {
    return new CompactionReport(
        liveObjects.sumThenReset(),
        liveWords.sumThenReset(),
        steals.sumThenReset(),
        trashedRegions.sumThenReset(),
        regionsWalked.sumThenReset(),
        regionTails.sumThenReset(),
        tailWords.sumThenReset(),
        wordsMoved.sumThenReset(),
        humongousMoves.sumThenReset());
  }
}
