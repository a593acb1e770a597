package dev.gclab.lisp;

import static dev.gclab.lisp.Data.NIL;

import dev.gclab.heap.Handle;
import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;

/** An environment is a chain of bindings, innermost first. Behind the last stand the globals. */
final class Environments {
  static final long TOP_LEVEL = NIL;

  private static final int SYMBOL = 0;
  private static final int VALUE = 1;
  private static final int NEXT = 2;

  private final Heap heap;
  private final Data data;
  private final Shape binding;

  /** A symbol leads straight to its global binding. This chain only keeps both alive. */
  private final Handle globals;

  Environments(Heap heap, Data data) {
    this.heap = heap;
    this.data = data;
    this.binding = heap.shapes().record("binding", 3, 0);
    this.globals = heap.globalHandle(NIL);
  }

  /** Returns {@code environment} with one more binding. May move objects. */
  long extend(long environment, long symbol, long value) {
    return heap.allocate(binding, data.expect(symbol, data.symbol), value, environment);
  }

  /** Gives {@code symbol} a global value. May move objects. */
  void define(long symbol, long value) {
    if (heap.getSlot(data.expect(symbol, data.symbol), Symbols.GLOBAL) != NIL) {
      set(TOP_LEVEL, symbol, value);
    } else {
      globals.set(extend(globals.get(), symbol, value));
      // The argument may be stale by now, but the new binding has followed the symbol.
      heap.setSlot(heap.getSlot(globals.get(), SYMBOL), Symbols.GLOBAL, globals.get());
    }
  }

  long get(long environment, long symbol) {
    return heap.getSlot(find(environment, symbol), VALUE);
  }

  void set(long environment, long symbol, long value) {
    heap.setSlot(find(environment, symbol), VALUE, value);
  }

  private long find(long environment, long symbol) {
    for (long local = environment; local != TOP_LEVEL; local = heap.getSlot(local, NEXT)) {
      if (heap.getSlot(local, SYMBOL) == symbol) {
        return local;
      }
    }
    long global = heap.getSlot(data.expect(symbol, data.symbol), Symbols.GLOBAL);
    if (global == NIL) {
      throw new LispException(data.name(symbol) + " is not defined");
    }
    return global;
  }
}
