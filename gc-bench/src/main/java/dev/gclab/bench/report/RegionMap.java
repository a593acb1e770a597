package dev.gclab.bench.report;

import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.Regions;
import java.util.ArrayList;
import java.util.List;

/**
 * All regions at one moment.
 *
 * @param states a letter for each: Eden, Survivor, Old, Humongous or Free
 * @param percents how full each is, rounded up
 */
record RegionMap(long usedBytes, String states, List<Integer> percents) {
  static RegionMap of(Regions regions) {
    StringBuilder states = new StringBuilder(regions.count());
    List<Integer> percents = new ArrayList<>(regions.count());
    for (Region region : regions) {
      states.append(
          switch (region.state()) {
            case EDEN -> 'E';
            case SURVIVOR -> 'S';
            case OLD -> 'O';
            case HUMONGOUS_START, HUMONGOUS_CONTINUATION -> 'H';
            case EMPTY, TRASH -> 'F';
          });
      percents.add((int) Math.ceil(100.0 * region.usedWords() / regions.regionWords()));
    }
    return new RegionMap(regions.usedWords() * Long.BYTES, states.toString(), percents);
  }

  /** The regions before and after a pause. */
  record Change(String kind, long gc, RegionMap before, RegionMap after) {
    long freedBytes() {
      return before.usedBytes - after.usedBytes;
    }
  }
}
