package dev.gclab.heap.model;

import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.Shape;
import dev.gclab.heap.event.HeapInfo;
import dev.gclab.heap.event.PauseKind;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** A mutator that grows a tangled graph up to some share of the heap, cuts it back, and repeats. */
final class RandomProgram {
  /** More than 100 runs into exhaustion. */
  private static final int[] LIVE_PERCENTS = {5, 20, 40, 60, 80, 200, 200};

  private static final int MAX_HANDLES = 48;

  private final MirroredHeap mirror;
  private final ModelRoots roots;
  private final SplittableRandom random;
  private final RandomObjects objects;
  private final HeapInfo info;

  // This program's habits.
  private final long maxLiveBytes;
  private final int keptPercent;
  private final int stepsPerRequestedPause;

  RandomProgram(MirroredHeap mirror, long seed) {
    this.mirror = mirror;
    this.roots = mirror.roots;
    this.random = new SplittableRandom(seed);
    this.objects = new RandomObjects(mirror, random);
    this.info = mirror.heap().info();
    this.maxLiveBytes =
        info.capacityBytes() * LIVE_PERCENTS[random.nextInt(LIVE_PERCENTS.length)] / 100;
    this.keptPercent = random.nextInt(5, 101);
    this.stepsPerRequestedPause = (int) (info.capacityBytes() >> random.nextInt(4, 9)) + 1;
  }

  void run(int pauses) {
    while (mirror.heap().pauseCount() < pauses) {
      try {
        step();
      } catch (HeapExhaustedException e) {
        cutBack();
        if (!has(PauseKind.FULL)) {
          // With nothing young left, no allocation would ever cause a pause again.
          mirror.collectYoung();
        }
      }
      if (mirror.judge.liveBytes > maxLiveBytes) {
        cutBack();
      }
    }
    mirror.judge.compareAll(null);
    roots.takeCleared();
    if (has(PauseKind.FULL)) {
      checkAllIsFreed();
    }
  }

  private void step() {
    if (random.nextInt(stepsPerRequestedPause) == 0) {
      requestPause();
    }
    ModelObject object = objects.existing();
    int choice = random.nextInt(16);
    if (object == null || choice < 9) {
      allocate();
    } else if (choice < 12) {
      write(object);
    } else if (choice < 13) {
      copyInto(object);
    } else if (choice < 14) {
      mirror.hash(object);
    } else {
      changeRoots();
    }
  }

  private void requestPause() {
    if (has(PauseKind.YOUNG) && (!has(PauseKind.FULL) || random.nextInt(4) > 0)) {
      mirror.collectYoung();
    } else if (random.nextInt(4) > 0) {
      mirror.collect();
    } else {
      mirror.compact();
    }
  }

  private void allocate() {
    ModelObject object = objects.allocate();
    if (random.nextInt(100) < keptPercent && !link(object)) {
      roots.push(object);
    }
  }

  /** Hangs the object under another, without cutting off what was there. */
  private boolean link(ModelObject object) {
    for (int attempt = 0; attempt < 6; attempt++) {
      ModelObject parent = objects.existing();
      if (parent.slots.length > 0 && !parent.equals(object)) {
        int index = random.nextInt(parent.slots.length);
        if (parent.slots[index] instanceof ModelObject displaced) {
          if (object.slots.length == 0) {
            continue;
          }
          mirror.setSlot(object, object.slots.length - 1, displaced);
        }
        mirror.setSlot(parent, index, object);
        return true;
      }
    }
    return false;
  }

  private void write(ModelObject object) {
    if (object.slots.length > 0) {
      mirror.setSlot(object, random.nextInt(object.slots.length), objects.value());
    }
    if (object.words.length > 0) {
      mirror.setWord(object, random.nextInt(object.words.length), random.nextLong());
    }
    if (object.bytes.length > 0) {
      int index = random.nextInt(object.bytes.length);
      int count = random.nextInt(object.bytes.length - index + 1);
      mirror.writeBytes(object, index, objects.bytes(count + 3), random.nextInt(4), count);
      mirror.setByte(object, random.nextInt(object.bytes.length), (byte) random.nextInt());
    }
  }

  /** Copies from another array of the same kind if one turns up, or else within the array. */
  private void copyInto(ModelObject target) {
    if (target.shape.kind() == Shape.Kind.RECORD) {
      return;
    }
    ModelObject source = target;
    for (int attempt = 0; attempt < 6; attempt++) {
      ModelObject other = objects.existing();
      source = other.shape == target.shape ? other : source;
    }
    int count = random.nextInt(Math.min(source.length(), target.length()) + 1);
    int from = random.nextInt(source.length() - count + 1);
    mirror.copy(source, from, target, random.nextInt(target.length() - count + 1), count);
  }

  private void changeRoots() {
    switch (random.nextInt(16)) {
      case 0, 1 -> roots.addGlobal(objects.value());
      case 2, 3, 4 -> roots.addWeak(objects.value());
      case 5 -> roots.openScope();
      case 6, 7 -> roots.addScoped(objects.value());
      case 8, 9 -> roots.closeScope();
      case 10 -> roots.push(objects.value());
      case 11 -> roots.pop();
      case 12 -> roots.takeCleared();
      case 13 -> setOneOf(roots.weak);
      default ->
          setOneOf(List.of(roots.globals, roots.scoped, roots.stacked).get(random.nextInt(3)));
    }
    for (List<ModelRoot> handles : List.of(roots.globals, roots.weak)) {
      if (handles.size() > random.nextInt(4, MAX_HANDLES) * 2) {
        roots.close(handles, random.nextInt(handles.size()));
      }
    }
  }

  private void setOneOf(List<ModelRoot> candidates) {
    if (!candidates.isEmpty()) {
      candidates.get(random.nextInt(candidates.size())).set(objects.value());
    }
  }

  /** Kills everything, objects here and there, or a stretch of neighbours and so whole regions. */
  private void cutBack() {
    int salt = random.nextInt();
    int stretch = 1 << random.nextInt(9);
    if (random.nextInt(8) == 0) {
      roots.dropStrong();
    } else {
      roots.truncate(roots.stacked.size() - random.nextInt(roots.stacked.size() / 4 + 1));
      kill(object -> Integer.bitCount((object.id / stretch + salt) * 0x9E3779B9) % 3 == 0);
    }
    mirror.judge.liveBytes = 0;
  }

  private void kill(Predicate<ModelObject> doomed) {
    for (ModelRoot root : roots.strong()) {
      if (root.value instanceof ModelObject object && doomed.test(object)) {
        root.set(null);
      }
    }
    for (ModelObject holder : mirror.judge.usable) {
      for (int i = 0; i < holder.slots.length; i++) {
        if (holder.slots[i] instanceof ModelObject object && doomed.test(object)) {
          mirror.setSlot(holder, i, null);
        }
      }
    }
  }

  private void checkAllIsFreed() {
    roots.dropStrong();
    mirror.collect();
    try {
      mirror.record(1, 0);
    } catch (HeapExhaustedException e) {
      throw new Mismatch("nothing is alive, yet there is %s", e.getMessage());
    }
  }

  private boolean has(PauseKind kind) {
    return info.collectors().contains(kind);
  }
}
