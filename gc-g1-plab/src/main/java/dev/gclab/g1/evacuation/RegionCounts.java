package dev.gclab.g1.evacuation;

import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;

/**
 * How many regions there are of each kind.
 *
 * @param eden the eden regions
 * @param survivor the survivor regions
 * @param old the regular old regions
 * @param humongous the regions of humongous objects
 */
public record RegionCounts(int eden, int survivor, int old, int humongous) {
  static RegionCounts of(Regions regions) {
    return new RegionCounts(
        regions.count(RegionState.EDEN),
        regions.count(RegionState.SURVIVOR),
        regions.count(RegionState.OLD),
        regions.count(RegionState.HUMONGOUS_START)
            + regions.count(RegionState.HUMONGOUS_CONTINUATION));
  }
}
