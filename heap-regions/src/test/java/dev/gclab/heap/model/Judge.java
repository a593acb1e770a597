package dev.gclab.heap.model;

import dev.gclab.heap.Heap;
import dev.gclab.heap.Values;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.PauseKind;
import dev.gclab.heap.region.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Works out from the model what pauses had to keep and to free, and checks that they did. */
final class Judge implements GcListener {
  private final Heap heap;
  private final HeapSpace space;
  private final ModelRoots roots;

  /** The objects whose references are valid: found after the last pause, or allocated since. */
  List<ModelObject> usable = new ArrayList<>();

  /** Those, and the dead ones that the heap may still hold. */
  private List<ModelObject> present = new ArrayList<>();

  final List<Pause> pauses = new ArrayList<>();
  private int judged;

  // What the latest full pause left in the heap.
  private long objectsLeft;
  private long bytesLeft;

  long liveBytes;
  long objectsCompared;
  long straddlersMoved;
  long handlesCleared;

  Judge(Heap heap, ModelRoots roots) {
    this.heap = heap;
    this.space = heap.space();
    this.roots = roots;
  }

  @Override
  public void pauseEnded(Pause pause) {
    pauses.add(pause);
    if (pause.kind() == PauseKind.FULL) {
      objectsLeft = 0;
      bytesLeft = 0;
      for (Region region : space.regions()) {
        space.forEachObject(region, this::countLeft);
      }
    }
  }

  private void countLeft(long object) {
    if (!space.isFiller(object)) {
      objectsLeft++;
      bytesLeft += space.sizeOf(object) * Long.BYTES;
    }
  }

  /**
   * Judges the pauses, if any, of the call that has just returned or thrown.
   *
   * @param initialValues what an allocation had to keep alive
   * @param created what it returned, or null
   */
  void afterCall(Object[] initialValues, ModelObject created) {
    if (judged == pauses.size()) {
      if (created != null) {
        usable.add(created);
      }
    } else {
      judge(pauses.subList(judged, pauses.size()), initialValues, created);
      judged = pauses.size();
    }
    if (created != null) {
      created.young = space.regions().isYoung(created.address());
      present.add(created);
    }
  }

  private void judge(List<Pause> latest, Object[] initialValues, ModelObject created) {
    Reachable kept = new Reachable();
    roots.strong().forEach(root -> kept.add(root.value));
    for (Object value : initialValues) {
      kept.add(value);
    }
    int liveObjects = kept.objects.size();
    liveBytes = kept.bytes;
    checkNotCleared(kept::contains);

    boolean full = latest.stream().anyMatch(pause -> pause.kind() == PauseKind.FULL);
    if (!full) {
      // A young pause cannot tell which old objects are dead.
      present.stream().filter(object -> !object.young).forEach(kept::add);
    }
    checkClearedUnless(kept::contains);
    present = kept.objects;

    compareAll(created);
    if (full && (objectsLeft != liveObjects || bytesLeft != liveBytes)) {
      throw new Mismatch(
          "a full pause left %s objects of %s bytes, but %s of %s bytes are alive",
          objectsLeft, bytesLeft, liveObjects, liveBytes);
    }
  }

  private void checkNotCleared(Predicate<ModelObject> alive) {
    for (ModelRoot root : roots.weak) {
      if (root.value instanceof ModelObject object && root.actual() == Values.NULL) {
        Mismatch.unless(!alive.test(object), "a weak handle to the live %s was cleared", object);
        root.value = null;
        root.unreported = true;
        handlesCleared++;
      }
    }
  }

  private void checkClearedUnless(Predicate<ModelObject> mayRemain) {
    for (ModelRoot root : roots.weak) {
      if (root.value instanceof ModelObject object && !mayRemain.test(object)) {
        throw new Mismatch("a weak handle to the dead %s was not cleared", object);
      }
    }
  }

  /** Compares all that the program can still get at. */
  void compareAll(ModelObject created) {
    Comparison comparison = new Comparison(heap);
    for (ModelRoot root : roots.strong()) {
      comparison.compareFrom(root, root.value, root.actual());
    }
    for (ModelRoot root : roots.weak) {
      comparison.compareFrom(root, root.value, root.actual());
    }
    if (created != null) {
      comparison.compareFrom("the allocation", created, created.reference);
    }
    comparison.checkNoneMerged();

    usable = comparison.found;
    for (ModelObject object : present) {
      object.young = object.visitedBy == comparison && space.regions().isYoung(object.address());
    }
    objectsCompared += usable.size();
    straddlersMoved += comparison.straddlersMoved;
  }
}
