package dev.gclab.markcompact.traversal;

import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.Regions;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntPredicate;

/**
 * One share of the heap's regions, with those where objects wait lined up, oldest first. The oldest
 * has had the longest time to gather objects.
 */
final class RegionQueue {
  private final Regions regions;
  private final Inbox inbox;

  // This object's lock guards the rest.
  private final WaitingObjects waiting;
  private final Queue<Region> line;
  private final boolean[] inLine;

  RegionQueue(Regions regions, WaitingObjects waiting, Inbox inbox) {
    this.regions = regions;
    this.inbox = inbox;
    this.waiting = waiting;
    this.line = new ArrayDeque<>(regions.count());
    this.inLine = new boolean[regions.count()];
  }

  /** Makes {@code objects[from..to)} wait, and whatever is in the inbox too. */
  synchronized void add(int[] objects, int from, int to) {
    file(objects, from, to);
    inbox.emptyInto(this::file);
  }

  /** Takes objects from another queue's worker. It leaves the bitmap to ours, unless ours lags. */
  void post(int[] objects, int from, int to) {
    if (!inbox.offer(objects, from, to)) {
      add(objects, from, to);
    }
  }

  /** Removes the first region that {@code tryClaim} succeeds on, and returns its index. */
  synchronized int poll(IntPredicate tryClaim) {
    inbox.emptyInto(this::file);
    for (int tries = line.size(); tries > 0; tries--) {
      Region oldest = line.remove();
      if (tryClaim.test(oldest.index())) {
        inLine[oldest.index()] = false;
        return oldest.index();
      }
      line.add(oldest);
    }
    return Frontier.NO_REGION;
  }

  /** Takes waiting objects from a claimed region, as {@link WaitingObjects#take} does. */
  synchronized int take(int from, int to, Batch batch) {
    return waiting.take(from, to, batch);
  }

  synchronized boolean hasWork(IntPredicate isUnclaimed) {
    return !inbox.isEmpty() || line.stream().mapToInt(Region::index).anyMatch(isUnclaimed);
  }

  private void file(int[] objects, int from, int to) {
    waiting.add(objects, from, to);
    for (int i = from; i < to; i++) {
      int region = regions.indexOf(objects[i]);
      if (!inLine[region]) {
        inLine[region] = true;
        line.add(regions.get(region));
      }
    }
  }
}
