package dev.gclab.it;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.g1.evacuation.TenuringFlags;
import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.markcompact.MarkCompact;

/** Which of the two collectors a heap has. */
enum Wiring {
  FULL_ALONE,
  YOUNG_ALONE,
  BOTH;

  HeapBuilder plugInto(HeapBuilder heap, MarkCompact full, G1Evacuation young) {
    return switch (this) {
      case FULL_ALONE -> heap.collector(full);
      case YOUNG_ALONE -> heap.collector(young);
      case BOTH -> heap.collector(full).collector(young);
    };
  }

  /** Returns a young collector that promotes an object in its second pause. */
  static G1Evacuation promotingEarly() {
    return new G1Evacuation(PlabFlags.DEFAULTS, TenuringFlags.DEFAULTS.withMaxTenuringThreshold(1));
  }
}
