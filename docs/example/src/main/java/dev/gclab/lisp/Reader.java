package dev.gclab.lisp;

import static dev.gclab.lisp.Data.NIL;

import com.google.common.base.CharMatcher;
import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns text into data, one form at a time. The elements of open lists wait on a root stack. */
final class Reader implements AutoCloseable {
  private static final Pattern BLANKS = Pattern.compile("(?U)(?:[\\s\\uFEFF]++|;.*)*+");
  private static final Pattern STRING = Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ATOM = Pattern.compile("(?U)[^\\s()'\";]+");
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");
  private static final Pattern OPEN = Pattern.compile("\\(");
  private static final Pattern CLOSE = Pattern.compile("\\)");
  private static final Pattern DOT = Pattern.compile("\\.(?=[\\s(])");
  private static final Pattern QUOTE = Pattern.compile("'");

  private final Data data;
  private final Symbols symbols;
  private final RootStack stack;
  private final String source;
  private final Matcher token;
  private int position;
  private int formStart;

  Reader(Heap heap, Data data, Symbols symbols, String source) {
    this.data = data;
    this.symbols = symbols;
    this.stack = heap.newRootStack();
    this.source = source;
    this.token = BLANKS.matcher(source);
  }

  boolean hasNext() {
    matches(BLANKS);
    return position < source.length();
  }

  /** Reads the form that {@link #hasNext} found. May move objects. */
  long next() {
    formStart = position;
    return form(0);
  }

  /** Returns the line on which the latest form starts. */
  int line() {
    return 1 + CharMatcher.is('\n').countIn(source.substring(0, formStart));
  }

  private long form(int depth) {
    if (depth == Lisp.MAX_DEPTH) {
      throw new LispException("lists nest more than " + depth + " deep");
    } else if (take(OPEN)) {
      return list(depth);
    } else if (take(QUOTE)) {
      int base = stack.push(symbols.intern(Keyword.QUOTE.spelling));
      stack.push(form(depth + 1));
      return data.popList(stack, base, NIL);
    } else if (take(STRING)) {
      return data.string(token.group(1).replaceAll("\\\\([\"\\\\])", "$1"));
    } else if (take(ATOM)) {
      return atom(token.group());
    } else if (take(CLOSE)) {
      throw new LispException("unexpected )");
    }
    throw new LispException(hasNext() ? "a string is not closed" : "the text ends inside a form");
  }

  private long list(int depth) {
    int base = stack.size();
    while (!take(CLOSE)) {
      if (stack.size() > base && take(DOT)) {
        long tail = form(depth + 1);
        if (!take(CLOSE)) {
          throw new LispException("only one form may follow a dot");
        }
        return data.popList(stack, base, tail);
      }
      stack.push(form(depth + 1));
    }
    return data.popList(stack, base, NIL);
  }

  private long atom(String text) {
    if (!INTEGER.matcher(text).matches()) {
      return symbols.intern(text);
    }
    try {
      return Values.smi(Long.parseLong(text));
    } catch (IllegalArgumentException e) {
      throw new LispException(text + " does not fit in 62 bits");
    }
  }

  private boolean take(Pattern pattern) {
    return hasNext() && matches(pattern);
  }

  private boolean matches(Pattern pattern) {
    boolean found = token.usePattern(pattern).region(position, source.length()).lookingAt();
    position = found ? token.end() : position;
    return found;
  }

  @Override
  public void close() {
    stack.close();
  }
}
