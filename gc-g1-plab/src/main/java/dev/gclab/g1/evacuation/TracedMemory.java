package dev.gclab.g1.evacuation;

import dev.gclab.g1.evacuation.PlabTrace.Action;
import dev.gclab.g1.evacuation.PlabTrace.Event;
import dev.gclab.g1.plab.Destination;
import dev.gclab.g1.plab.Plab;
import dev.gclab.g1.plab.PlabMemory;
import java.util.Queue;

/** Stands between one worker and a destination, and notes what passes for a {@link PlabTrace}. */
record TracedMemory(PlabMemory memory, int worker, Destination destination, Queue<Event> events)
    implements PlabMemory {

  @Override
  public void refill(Plab plab, long minWords, long desiredWords) {
    memory.refill(plab, minWords, desiredWords);
    note(Action.REFILL, plab.words() == 0 ? NONE : plab.bottom(), plab.words(), desiredWords);
  }

  @Override
  public long allocate(long words) {
    long address = memory.allocate(words);
    note(Action.DIRECT, address, address == NONE ? 0 : words, words);
    return address;
  }

  @Override
  public void fill(long address, long words) {
    memory.fill(address, words);
    note(Action.FILL, address, words, words);
  }

  private void note(Action action, long address, long words, long desiredWords) {
    events.add(new Event(worker, destination, action, address, words, desiredWords));
  }
}
