package dev.gclab.markcompact;

import dev.gclab.heap.event.LogSink;
import dev.gclab.heap.event.Report;

/**
 * What a full collection did. It is reported last.
 *
 * @param liveObjects the objects marked
 * @param liveWords their size
 * @param steals how often a worker took marking tasks from another
 * @param trashedRegions the regions reclaimed as immediate trash
 * @param regionsWalked the regions whose mark bits were walked or reset
 * @param regionTails the target regions closed because the next objects did not fit
 * @param tailWords the words left unused at their ends
 * @param wordsMoved the words copied, those of humongous objects included
 * @param humongousMoves the humongous objects moved
 */
public record CompactionReport(
    long liveObjects,
    long liveWords,
    long steals,
    long trashedRegions,
    long regionsWalked,
    long regionTails,
    long tailWords,
    long wordsMoved,
    long humongousMoves)
    implements Report {

  @Override
  public void logTo(LogSink log) {
    String line =
        "Live: %s objects, %sB; immediate trash: %s regions; walked: %s regions; moved: %sB;"
            + " tail waste: %sB";
    log.log(
        LogSink.Level.DEBUG,
        "gc+compaction",
        line.formatted(
            liveObjects,
            liveWords * Long.BYTES,
            trashedRegions,
            regionsWalked,
            wordsMoved * Long.BYTES,
            tailWords * Long.BYTES));
  }
}
