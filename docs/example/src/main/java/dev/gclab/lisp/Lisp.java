package dev.gclab.lisp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapExhaustedException;
import dev.gclab.heap.RootStack;
import java.io.IOException;
import java.io.PrintWriter;

/** An interpreter. It holds its roots for as long as its heap lives. */
public final class Lisp {
  /** How deep lists and calls may nest, since both use Java's stack. Tail calls do not count. */
  static final int MAX_DEPTH = 250;

  private final Heap heap;
  private final Data data;
  private final Symbols symbols;
  private final Evaluator evaluator;

  /** Loads the prelude into {@code heap}, which needs a full collector. May move objects. */
  public Lisp(Heap heap, PrintWriter out) throws IOException {
    this.heap = heap;
    this.data = new Data(heap);
    this.symbols = new Symbols(heap, data);
    Environments environments = new Environments(heap, data);
    Primitives primitives = new Primitives(heap, data, symbols, environments, out);
    this.evaluator = new Evaluator(heap, data, environments, primitives);
    internKeywords();
    run("prelude", Resources.toString(Resources.getResource(Lisp.class, "prelude.lisp"), UTF_8));
  }

  /**
   * Evaluates the forms of {@code source} in order. May move objects.
   *
   * @throws LispException with {@code name} and the line where the failing form starts
   */
  public void run(String name, String source) {
    try (Reader reader = new Reader(heap, data, symbols, source)) {
      try {
        while (reader.hasNext()) {
          evaluator.eval(reader.next(), Environments.TOP_LEVEL);
        }
      } catch (LispException | HeapExhaustedException e) {
        throw new LispException(name + ":" + reader.line() + ": " + e.getMessage());
      }
    }
  }

  /** Unrooted, a keyword would die, and come back as an ordinary symbol. */
  private void internKeywords() {
    RootStack keywords = heap.newRootStack();
    for (Keyword keyword : Keyword.ALL) {
      keywords.push(symbols.intern(keyword.spelling));
      heap.setWord(keywords.peek(), 0, Keyword.ALL.indexOf(keyword));
    }
  }
}
