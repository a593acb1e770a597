package dev.gclab.g1.evacuation;

import dev.gclab.g1.plab.PlabFlags;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.region.RegionState;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A small heap with the young collector alone, whose every pause is checked against the model. */
abstract class EvacuationFixture {
  /** The words in a region. */
  static final int REGION = 1024;

  static final int CARD = 64;

  MirroredHeap heap;

  static HeapBuilder settings(int regions, int youngRegions, G1Evacuation collector) {
    return Heap.builder((long) regions * REGION * Long.BYTES)
        .regionBytes(REGION * Long.BYTES)
        .youngBytes((long) youngRegions * REGION * Long.BYTES)
        .collector(collector)
        .workers(1)
        .verify(true);
  }

  static G1Evacuation promotingAt(int age) {
    return new G1Evacuation(
        PlabFlags.DEFAULTS, TenuringFlags.DEFAULTS.withMaxTenuringThreshold(age), true);
  }

  /** Opens a heap with room for two survivor regions, of which one is desired. */
  void open(int tenuringThreshold) {
    open(settings(64, 16, promotingAt(tenuringThreshold)));
  }

  void open(HeapBuilder settings) {
    heap = new MirroredHeap(settings);
  }

  @AfterEach
  void close() {
    if (heap != null) {
      heap.close();
    }
  }

  ModelObject live(int words) {
    return heap.keep(dead(words));
  }

  ModelObject dead(int words) {
    return heap.recordOfSize(words);
  }

  List<ModelObject> live(int count, int words) {
    return Stream.generate(() -> live(words)).limit(count).toList();
  }

  EvacuationReport collect() {
    return reportOf(heap.collectYoung());
  }

  static EvacuationReport reportOf(Pause pause) {
    return pause.report(EvacuationReport.class).orElseThrow();
  }

  HeapSpace space() {
    return heap.heap().space();
  }

  RegionState placeOf(ModelObject object) {
    return space().regions().containing(object.address()).state();
  }

  int ageOf(ModelObject object) {
    return Header.age(space().memory().load(object.address()));
  }
}
