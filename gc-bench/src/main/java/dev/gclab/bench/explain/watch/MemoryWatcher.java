package dev.gclab.bench.explain.watch;

import static dev.gclab.bench.explain.picture.Block.NOWHERE;

import com.google.common.collect.Lists;
import dev.gclab.bench.explain.picture.Block;
import dev.gclab.bench.explain.picture.Block.Look;
import dev.gclab.bench.explain.watch.Event.Copied;
import dev.gclab.bench.explain.watch.Event.Forwarded;
import dev.gclab.bench.explain.watch.Event.Freed;
import dev.gclab.bench.explain.watch.Event.LostRace;
import dev.gclab.bench.explain.watch.Event.Moved;
import dev.gclab.bench.explain.watch.Event.Planned;
import dev.gclab.bench.explain.watch.Event.Queued;
import dev.gclab.bench.explain.watch.Event.Rewrote;
import dev.gclab.bench.explain.watch.Event.Source;
import dev.gclab.bench.explain.watch.Event.Stayed;
import dev.gclab.bench.explain.watch.Event.Stole;
import dev.gclab.heap.memory.Header;
import java.util.List;
import java.util.stream.Stream;

/** Works out what a collector's loads, stores, copies and pushes mean. */
final class MemoryWatcher {
  private final HeapModel model;
  private final Colours colours;

  /** Whether the collector takes weak slots for strong ones. */
  boolean followsWeakSlots;

  /** With a tracer there is a work list, and no scan pointer. */
  boolean usesTracer;

  MemoryWatcher(HeapModel model) {
    this.model = model;
    this.colours = model.colours;
  }

  void loaded(Scribe scribe, long address) {
    Source slot = colours.unread.containsKey(address) ? model.slotAt(address) : null;
    if (slot == null || scribe.isVisiting(address)) {
      return;
    }
    if (slot.target() == NOWHERE) {
      colours.unread.remove(address);
    } else {
      scribe.beginVisit(slot);
    }
  }

  void stored(Scribe scribe, long address, long word, boolean atomically) {
    Block here = model.at(address);
    Source slot = model.slotAt(address);
    String name = Header.isForwarded(word) ? "" : model.nameOf(word);
    if (here != null && name.equals(here.name()) && !name.isEmpty()) {
      model.put(here.aged(Header.age(word)));
    } else if (!name.isEmpty()) {
      // A header in a new place: the collector copies word by word.
      model.objects().stream()
          .filter(block -> block.name().equals(name))
          .findFirst()
          .ifPresent(object -> arrived(scribe, object, address, /* whole= */ false));
    } else if (slot != null) {
      rewrote(scribe, slot, HeapModel.targetOf(word));
    } else if (here != null && Header.isForwarded(word) && hasHeader(here)) {
      forwarded(scribe, here, Header.forwardee(address, word), word, atomically);
    } else if (here != null && Header.isFiller(word) && isShortFiller(word)) {
      filled(scribe, address, Header.shortSize(word));
    }
  }

  private static boolean hasHeader(Block block) {
    return block.look().isObject() || block.look() == Look.LEFT;
  }

  private static boolean isShortFiller(long word) {
    long size = Header.shortSize(word);
    return size > 0 && word == Header.of(Header.FILLER_SHAPE, size, 0);
  }

  void rewrote(Scribe scribe, Source slot, long address) {
    if (slot.target() == address) {
      return;
    }
    Block referent = model.at(slot.target());
    referent = referent == null || referent.name().isEmpty() ? null : referent;
    boolean visiting = scribe.isVisiting(slot.slot()) && scribe.visitTo(slot.target()) != null;
    scribe.write(new Rewrote(slot, referent, address));
    model.rewrite(slot, referent, address);
    if (visiting) {
      scribe.endVisit();
    }
    // The collector has chosen a new address where no one can see it, and this gives it away.
    Block now = referent == null ? null : model.at(referent.address());
    if (now != null && now.look().isObject() && now.movesTo() == NOWHERE && address != NOWHERE) {
      model.put(now.movingTo(address));
    }
  }

  private void forwarded(Scribe scribe, Block object, long to, long header, boolean atomically) {
    Block copy = model.at(to);
    if (copy != null && to != object.address() && copy.name().equals(object.name())) {
      scribe.write(new Forwarded(object, copy, atomically));
      model.put(object.as(Look.FORWARDED).movingTo(to));
    } else if (header == Header.forwardingTo(to)) {
      scribe.write(new Planned(object, to, /* inHeader= */ true));
      model.put(object.movingTo(to));
    } else {
      scribe.write(new Stayed(object, scribe.visitTo(object.address())));
      colours.reach(object, followsWeakSlots, scribe.worker);
    }
  }

  void lostRace(Scribe scribe, long address, long header) {
    Block object = model.at(address);
    Block copy = scribe.copy;
    if (object != null && copy != null && copy.name().equals(object.name())) {
      scribe.write(new LostRace(object, copy, Header.forwardee(address, header)));
      model.remove(copy);
      model.put(copy.as(Look.LEFT));
    }
  }

  /** One copy may move many neighbours. They are told in an order that overwrites none. */
  void copied(Scribe scribe, long from, long to, long words) {
    List<Block> run =
        model.blocks(
            block ->
                block.address() >= from
                    && block.address() < from + words
                    && (hasHeader(block) || block.look() == Look.FORWARDED));
    for (Block object : to > from ? Lists.reverse(run) : run) {
      if (to != from) {
        arrived(scribe, object, object.address() + to - from, /* whole= */ true);
      }
    }
  }

  private void arrived(Scribe scribe, Block object, long address, boolean whole) {
    boolean moves =
        object.look().isObject()
            && (object.movesTo() != NOWHERE
                || colours.reached.contains(object.name())
                || Math.abs(address - object.address()) < object.words());
    int copies = model.blocks(block -> block.name().equals(object.name())).size();
    Block arrival =
        object
            .at(address, moves ? object.copy() : copies)
            .as(Look.PLAIN)
            .movingTo(moves ? address : NOWHERE);
    for (int i = 0;
        whole && i < arrival.slots().size() && arrival.slotAddress(i) < model.space.memory().size();
        i++) {
      arrival =
          arrival.withSlot(
              i, HeapModel.targetOf(model.space.memory().load(arrival.slotAddress(i))));
    }
    if (moves) {
      scribe.write(new Moved(object, address));
      model.remove(object);
      model.place(arrival);
    } else {
      scribe.write(new Copied(object, arrival, scribe.visitTo(object.address())));
      model.put(object.look().isObject() ? object.as(Look.LEFT) : object);
      model.place(arrival);
      colours.reach(arrival, followsWeakSlots, scribe.worker);
      scribe.copy = arrival;
      model.free = usesTracer ? NOWHERE : arrival.end();
    }
    model.arrivals.add(address);
  }

  /** A filler was written. Freed objects keep their names in the picture until the pause ends. */
  void filled(Scribe scribe, long address, long words) {
    List<Block> covered = model.overlapping(address, address + words);
    List<Block> objects = covered.stream().filter(block -> block.look().isObject()).toList();
    if (!objects.isEmpty()) {
      scribe.write(new Freed(objects, address, words));
    } else if (covered.stream().anyMatch(block -> !block.name().isEmpty())) {
      scribe.takePicture();
    }
    covered.forEach(model::destroy);
    long gap = address;
    for (Block object : objects) {
      if (object.address() > gap) {
        model.put(Block.filler(gap, object.address() - gap));
      }
      model.put(object.as(Look.FREED).counted(NOWHERE));
      gap = object.end();
    }
    if (gap < address + words) {
      model.put(Block.filler(gap, address + words - gap));
    }
  }

  void pushed(Scribe scribe, long from, long to) {
    Source first = null;
    for (long address = from; first == null && address < to; address++) {
      Source slot = model.slotAt(address);
      first = slot != null && slot.target() != NOWHERE ? slot : null;
    }
    Block holder = first == null ? null : first.holder();
    if (holder != null && !colours.reached.contains(holder.name())) {
      scribe.write(new Queued(holder));
    }
    for (long slot = from;
        holder != null && slot < Math.min(to, holder.slotAddress(holder.slots().size()));
        slot++) {
      colours.unread.put(slot, scribe.worker);
    }
  }

  void handedOut(Scribe scribe, long address) {
    scribe.endVisit();
    // A tracer drops the slots that it has read ahead and found to need no visit.
    for (long read : scribe.readAhead) {
      Source dropped =
          read != address && colours.unread.containsKey(read) ? model.slotAt(read) : null;
      if (dropped != null && dropped.target() != NOWHERE && needsNoVisit(dropped.target())) {
        scribe.beginVisit(dropped);
        scribe.endVisit();
      }
    }
    Integer pusher = colours.unread.get(address);
    Source slot = model.slotAt(address);
    if (pusher != null && slot != null && pusher != scribe.worker) {
      scribe.write(new Stole(slot, pusher));
      colours.unread.put(address, scribe.worker);
    }
  }

  // Our marker's list holds objects and not slots. The story follows a slot when its object comes
  // up.

  void rootWaits(Scribe scribe) {
    if (scribe.root != null) {
      scribe.waitingRoots.add(scribe.root);
    }
  }

  void popped(Scribe scribe, long object) {
    scribe.endVisit();
    Stream.concat(scribe.waitingRoots.stream(), unreadSlots().stream())
        .filter(
            source ->
                source.target() == object && (source.holder() != null || !needsNoVisit(object)))
        .findFirst()
        .ifPresent(scribe::beginVisit);
  }

  /** The list drops the objects that were marked while they waited. */
  void passOverReached(Scribe scribe) {
    scribe.endVisit();
    for (Source slot : unreadSlots()) {
      if (needsNoVisit(slot.target())) {
        scribe.beginVisit(slot);
        scribe.endVisit();
      }
    }
  }

  private List<Source> unreadSlots() {
    return colours.unread.keySet().stream()
        .map(model::slotAt)
        .filter(slot -> slot != null && slot.target() != NOWHERE)
        .toList();
  }

  private boolean needsNoVisit(long address) {
    Block object = model.at(address);
    return model.youngPause
        ? !model.space.regions().isYoung(address)
        : object != null && object.look().isObject() && colours.reached.contains(object.name());
  }
}
