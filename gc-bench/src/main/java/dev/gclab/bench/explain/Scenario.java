package dev.gclab.bench.explain;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.g1.plab.Boosting;
import dev.gclab.markcompact.MarkCompact;
import java.util.List;

/**
 * A small heap, and what to show of it.
 *
 * @param objects in the order of allocation
 * @param roots indexes into {@code objects}
 */
record Scenario(
    Place place,
    String title,
    Show show,
    int pauses,
    int regions,
    int regionWords,
    List<Item> objects,
    List<Integer> roots,
    MarkCompact full,
    G1Evacuation young) {

  enum Show {
    ALLOCATION,
    MARK_BITS,
    FULL,
    YOUNG
  }

  /**
   * One object.
   *
   * @param place where the file describes it
   * @param words its size, header included
   * @param refs for each slot, an index into the objects, or {@link #NULL}
   */
  record Item(Place place, String name, int words, List<Integer> refs, boolean old) {
    static final int NULL = -1;
  }

  /** Returns the same heap under collectors that lack the upstream changes. */
  Scenario beforeUpstreamChanges() {
    return new Scenario(
        place,
        title,
        show,
        pauses,
        regions,
        regionWords,
        objects,
        roots,
        new MarkCompact(full.decoder(), false, false),
        new G1Evacuation(
            young.plabFlags().toBuilder().boosting(Boosting.OFF).build(), young.tenuring()));
  }
}
