package dev.gclab.lisp;

import static dev.gclab.lisp.Data.NIL;

import dev.gclab.heap.Handle;
import dev.gclab.heap.HandleScope;
import dev.gclab.heap.Heap;
import dev.gclab.heap.RootStack;

/**
 * Evaluates forms. Nearly every method here may move objects, so the form and its environment
 * travel in handles, and the values computed so far wait on a root stack.
 */
final class Evaluator {
  /** No value: a step has left the form in tail position, and its environment, in the handles. */
  private static final long TAIL = -1;

  // The slots of a closure.
  private static final int CODE = 0;
  private static final int ENVIRONMENT = 1;

  private final Heap heap;
  private final Data data;
  private final Environments environments;
  private final Primitives primitives;
  private final RootStack stack;
  private int depth;

  Evaluator(Heap heap, Data data, Environments environments, Primitives primitives) {
    this.heap = heap;
    this.data = data;
    this.environments = environments;
    this.primitives = primitives;
    this.stack = heap.newRootStack();
  }

  long eval(long expression, long environment) {
    if (depth == Lisp.MAX_DEPTH) {
      throw new LispException("calls nest more than " + depth + " deep: use a tail call");
    }
    int base = stack.size();
    depth++;
    try (HandleScope scope = heap.openScope()) {
      Handle form = scope.handle(expression);
      Handle env = scope.handle(environment);
      long value = TAIL;
      while (value == TAIL) {
        value = data.isPair(form.get()) ? step(form, env) : atom(form.get(), env.get());
      }
      return value;
    } finally {
      depth--;
      stack.truncate(base);
    }
  }

  private long atom(long atom, long environment) {
    return data.isSymbol(atom) ? environments.get(environment, atom) : atom;
  }

  /** Each case walks {@code form} down the operands as it uses them up. */
  private long step(Handle form, Handle env) {
    long head = data.car(form.get());
    Keyword keyword =
        data.isSymbol(head) ? Keyword.ALL.get((int) heap.getWord(head, 0)) : Keyword.CALL;
    if (keyword != Keyword.CALL) {
      keyword.check(data, form.get());
      advance(form);
    }
    return switch (keyword) {
      case CALL -> call(form, env);
      case QUOTE -> data.car(form.get());
      case IF -> branch(form, env);
      case COND -> cond(form, env);
      case AND -> untilTruthIs(false, form, env);
      case OR -> untilTruthIs(true, form, env);
      case BEGIN -> sequence(form, env);
      case LET -> let(form, env);
      case LAMBDA -> heap.allocate(data.closure, form.get(), env.get());
      case DEFINE -> define(form, env);
      case SET -> assign(form, env);
    };
  }

  private long call(Handle form, Handle env) {
    int function = stack.size();
    while (form.get() != NIL) {
      stack.push(eval(advance(form), env.get()));
    }
    if (heap.hasShape(stack.get(function), data.primitive)) {
      return primitives.apply(stack, function);
    } else if (!heap.hasShape(stack.get(function), data.closure)) {
      throw data.mismatch("a function", stack.get(function));
    }
    form.set(heap.getSlot(stack.get(function), CODE));
    env.set(heap.getSlot(stack.get(function), ENVIRONMENT));
    bindArguments(advance(form), function + 1, env);
    stack.truncate(function);
    return sequence(form, env);
  }

  /** Binds the values from {@code first} up. A name after a dot takes a list of those left. */
  private void bindArguments(long parameters, int first, Handle env) {
    try (HandleScope scope = heap.openScope()) {
      Handle all = scope.handle(parameters);
      Handle rest = scope.handle(parameters);
      int next = first;
      while (data.isPair(rest.get()) && next < stack.size()) {
        env.set(environments.extend(env.get(), advance(rest), stack.get(next++)));
      }
      if (data.isSymbol(rest.get())) {
        long others = data.popList(stack, next, NIL);
        env.set(environments.extend(env.get(), rest.get(), others));
      } else if (rest.get() != NIL || next < stack.size()) {
        String expected = "arguments for " + data.show(all.get());
        throw data.mismatch(expected, data.popList(stack, first, NIL));
      }
    }
  }

  private long let(Handle form, Handle env) {
    try (HandleScope scope = heap.openScope()) {
      Handle bindings = scope.handle(advance(form));
      while (bindings.get() != NIL) {
        long value = operand(data.car(bindings.get()), env);
        env.set(environments.extend(env.get(), data.car(advance(bindings)), value));
      }
    }
    return sequence(form, env);
  }

  private long branch(Handle form, Handle env) {
    if (eval(advance(form), env.get()) == NIL) {
      advance(form);
    }
    return form.get() == NIL ? NIL : tail(form);
  }

  private long cond(Handle form, Handle env) {
    for (; form.get() != NIL; advance(form)) {
      long test = eval(data.car(data.car(form.get())), env.get());
      if (test != NIL) {
        form.set(data.cdr(data.car(form.get())));
        return form.get() == NIL ? test : sequence(form, env);
      }
    }
    return NIL;
  }

  private long untilTruthIs(boolean truth, Handle form, Handle env) {
    while (data.cdr(form.get()) != NIL) {
      long value = eval(advance(form), env.get());
      if ((value != NIL) == truth) {
        return value;
      }
    }
    return tail(form);
  }

  private long sequence(Handle form, Handle env) {
    while (data.cdr(form.get()) != NIL) {
      eval(advance(form), env.get());
    }
    return tail(form);
  }

  private long define(Handle form, Handle env) {
    if (env.get() != Environments.TOP_LEVEL) {
      throw new LispException("define works at the top level only: use let");
    }
    if (data.isPair(data.car(form.get()))) {
      long code = data.cons(data.cdr(data.car(form.get())), data.cdr(form.get()));
      long closure = heap.allocate(data.closure, code, env.get());
      environments.define(data.car(data.car(form.get())), closure);
    } else {
      long value = operand(form.get(), env);
      environments.define(data.car(form.get()), value);
    }
    return NIL;
  }

  private long assign(Handle form, Handle env) {
    // On a line of its own: as an argument, it would run after the others had been read.
    long value = operand(form.get(), env);
    environments.set(env.get(), data.car(form.get()), value);
    return value;
  }

  /** Evaluates the second half of {@code (name value)}. */
  private long operand(long nameAndValue, Handle env) {
    if (!data.isPair(nameAndValue) || data.length(nameAndValue) != 2) {
      throw data.mismatch("a name and a value", nameAndValue);
    }
    return eval(data.second(nameAndValue), env.get());
  }

  /** Hands the first element back to the loop in {@link #eval}, so that Java's stack stays flat. */
  private long tail(Handle form) {
    form.set(data.car(form.get()));
    return TAIL;
  }

  /** Drops the first element of {@code list}, and returns it. Moves nothing. */
  private long advance(Handle list) {
    long first = data.car(list.get());
    list.set(data.cdr(list.get()));
    return first;
  }
}
