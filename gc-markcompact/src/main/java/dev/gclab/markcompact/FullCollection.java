package dev.gclab.markcompact;

import dev.gclab.heap.collector.Collector;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.collector.PauseContext;
import dev.gclab.markcompact.traversal.MarkedObjects;
import java.util.List;
import java.util.stream.Stream;

/** The full collections of one heap. */
final class FullCollection implements Collector.Driver {
  private final MarkingContext marks;
  private final Plan plan;
  private final Counters counters = new Counters();

  private final MarkPhase mark;
  private final CalculateAddressesPhase calculateAddresses;
  private final AdjustPointersPhase adjustPointers;
  private final CopyObjectsPhase copyObjects;

  FullCollection(HeapSpace space, MarkCompact settings) {
    marks = new MarkingContext(space, settings);
    plan = new Plan(space.regions(), marks);
    List<MarkedObjects> walks =
        Stream.generate(marks::newWalk).limit(space.workers().count()).toList();
    mark = new MarkPhase(space, marks, counters);
    calculateAddresses =
        new CalculateAddressesPhase(space, marks, plan, counters, settings.immediateTrash());
    adjustPointers = new AdjustPointersPhase(space, marks, plan.forwarding, walks);
    copyObjects = new CopyObjectsPhase(space, marks, plan, counters, walks);
  }

  @Override
  public void collect(PauseContext pause) {
    CompactionView view = new CompactionView(marks, plan.forwarding);
    pause.report(view);

    try {
      pause.phase(Phases.MARK, mark::run);
      pause.verifyMarking(marks::isMarked);
      pause.phase(Phases.CALCULATE_ADDRESSES, () -> calculateAddresses.run(pause));
      pause.phase(Phases.ADJUST_POINTERS, adjustPointers::run);
      pause.phase(Phases.COPY_OBJECTS, () -> copyObjects.run(pause));
    } finally {
      view.expire();
    }

    pause.report(counters.reportAndReset());
    plan.clear();
  }
}
