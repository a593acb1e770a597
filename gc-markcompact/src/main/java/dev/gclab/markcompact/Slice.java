package dev.gclab.markcompact;

import dev.gclab.heap.region.Region;
import java.util.ArrayList;
import java.util.List;

/** Regions, ascending, whose objects slide among them only, and the moves that do so, in order. */
record Slice(List<Region> regions, List<Move> moves) {
  Slice() {
    this(new ArrayList<>(), new ArrayList<>());
  }
}
