package dev.gclab.heap.tiny;

import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import java.util.Objects;

/** Allocates in regions of one state, claiming them as needed. */
final class Bump {
  private final Regions regions;
  private final RegionState state;
  private Region current;

  Bump(Regions regions, RegionState state) {
    this.regions = regions;
    this.state = state;
  }

  long allocate(long words) {
    if (current == null || current.freeWords() < words) {
      current = Objects.requireNonNull(regions.claim(state), "no region is empty");
    }
    current.setTop(current.top() + words);
    return current.top() - words;
  }
}
