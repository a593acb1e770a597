package dev.gclab.it.races;

import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.Slot;
import dev.gclab.heap.region.Regions;
import dev.gclab.markbits.CellDecoder;
import dev.gclab.markbits.MarkBitmap;
import dev.gclab.markcompact.traversal.Frontier;
import dev.gclab.markcompact.traversal.WorkList;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** Two workers mark, without atomics, two chains that cross between the same two regions. */
public class SharedRegions {
  private static final int REGION = (int) Regions.MIN_REGION_WORDS;

  /** Each worker starts at one of the first two. Each object refers to the next but one. */
  private static final int[] OBJECTS = {0, 2, REGION, REGION + 2, 4, REGION + 4};

  private final HeapSpace space = SharedObject.newSpace(Interleavings.unpooledWorkers(2), 2, null);
  private final MarkBitmap marks = new MarkBitmap(2 * REGION);
  private final Frontier frontier =
      new Frontier(space, marks, new MarkBitmap(2 * REGION), CellDecoder.TRAILING_ZEROS);
  private final WorkList[] lists = {new WorkList(frontier, 0), new WorkList(frontier, 1)};
  private final int[] marked = new int[2];
  private final AtomicIntegerArray markers = new AtomicIntegerArray(2);
  private boolean shared;
  private boolean ran;

  public SharedRegions() {
    for (int i = 0; i < OBJECTS.length; i++) {
      space.memory().store(OBJECTS[i], Header.of(1, 2, 1));
      space
          .memory()
          .store(OBJECTS[i] + 1, Slot.reference(OBJECTS[Math.min(i + 2, OBJECTS.length - 1)]));
    }
  }

  @Operation
  public void mark() {
    space
        .workers()
        .run(
            worker ->
                frontier.work(
                    () -> {
                      lists[worker].addRoot(OBJECTS[worker]);
                      drain(worker);
                    },
                    () -> drain(worker)));
    ran = true;
  }

  @Validate
  public void eachIsMarkedOnce() {
    if (ran) {
      Interleavings.expect(!shared, "one worker at a time marks in a region");
      Interleavings.expect(marks.count(0, marks.size()) == OBJECTS.length, "no mark is lost");
      Interleavings.expect(marked[0] + marked[1] == OBJECTS.length, "one worker marks an object");
    }
  }

  private void drain(int worker) {
    WorkList list = lists[worker];
    while (list.refill()) {
      int region = (int) list.regionBottom() / REGION;
      if (markers.incrementAndGet(region) > 1) {
        shared = true;
      }
      while (!list.isEmpty()) {
        long object = list.pop();
        if (marks.mark(object)) {
          marked[worker]++;
          list.addReferents(object, space.memory().load(object));
        }
      }
      markers.decrementAndGet(region);
    }
  }
}
