package dev.gclab.markcompact.traversal;

/** The one region that a worker may mark in, and how the worker gets from it to the next. */
final class Claim {
  /** A region that leads to no more objects than this may be a stop on a scattered list. */
  private static final int LIST_OBJECTS = 8;

  private final Frontier frontier;
  private final Outbox outbox;
  private final int worker;

  private int region = Frontier.NO_REGION;

  // The part of the region that has yet to be swept for waiting objects.
  private int sweepFrom;
  private int sweepTo;

  Claim(Frontier frontier, Outbox outbox, int worker) {
    this.frontier = frontier;
    this.outbox = outbox;
    this.worker = worker;
  }

  int regionBottom() {
    assert region != Frontier.NO_REGION : "objects are handed out only from a claimed region";
    return region << frontier.logRegionWords;
  }

  /**
   * Fills an empty batch from this region, or from the next that can be claimed. Returns false,
   * with nothing claimed and the outbox sent, if there is none.
   *
   * @param ledToLittle whether the last batch led to hardly anything within its region
   */
  boolean fill(Batch batch, boolean ledToLittle) {
    // The order makes it safe to turn idle. Looking at the queues comes last, after the release and
    // the sending, so this worker itself sees whatever work those have made available.
    while (!sweep(batch)) {
      if (region != Frontier.NO_REGION) {
        frontier.release(region);
        region = Frontier.NO_REGION;
        if (ledToLittle && followList(batch)) {
          return true;
        }
      }
      frontier.scanChunks(outbox, worker);
      outbox.send();
      region = frontier.claimQueuedRegion(worker);
      if (region == Frontier.NO_REGION) {
        return false;
      }
      sweepFrom = regionBottom();
      sweepTo = sweepFrom + (1 << frontier.logRegionWords);
    }
    return true;
  }

  private boolean sweep(Batch batch) {
    if (sweepFrom < sweepTo) {
      sweepFrom = frontier.queueOf(region).take(sweepFrom, sweepTo, batch);
    }
    return batch.size() > 0;
  }

  /**
   * Goes straight to the object that was found first. On a list, waiting would gather no others.
   */
  private boolean followList(Batch batch) {
    if (outbox.size() == 0 || outbox.size() > LIST_OBJECTS) {
      return false;
    }
    int next = outbox.first() >>> frontier.logRegionWords;
    if (!frontier.tryClaim(next)) {
      return false;
    }
    // No sweep starts: any objects that wait there have put the region in its queue already.
    region = next;
    batch.add(outbox.first());
    outbox.removeFirst();
    return true;
  }
}
