package dev.gclab.lisp;

import dev.gclab.heap.Heap;
import dev.gclab.heap.Values;

/** Spells a value as the reader would take it. Nothing here moves objects, so nothing is rooted. */
final class Printer {
  private final Heap heap;
  private final Data data;
  private final StringBuilder out = new StringBuilder();
  private int depth;

  Printer(Heap heap, Data data) {
    this.heap = heap;
    this.data = data;
  }

  StringBuilder print(long value) {
    if (value == Data.NIL) {
      return out.append("()");
    } else if (Values.isSmi(value)) {
      return out.append(Values.smiValue(value));
    } else if (data.isSymbol(value)) {
      return out.append(data.name(value));
    } else if (heap.hasShape(value, data.string)) {
      return out.append('"').append(data.text(value).replaceAll("[\"\\\\]", "\\\\$0")).append('"');
    } else if (data.isPair(value)) {
      return depth < Lisp.MAX_DEPTH ? printList(value) : out.append("...");
    }
    return out.append("#<").append(heap.shapeOf(value).name()).append('>');
  }

  private StringBuilder printList(long list) {
    depth++;
    long rest = list;
    for (; data.isPair(rest); rest = data.cdr(rest)) {
      out.append(rest == list ? '(' : ' ');
      print(data.car(rest));
    }
    if (rest != Data.NIL) {
      out.append(" . ");
      print(rest);
    }
    depth--;
    return out.append(')');
  }
}
