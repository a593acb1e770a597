package dev.gclab.lisp;

import com.google.common.collect.ImmutableList;

/** What the first element of a form makes of it. A new symbol's raw word is 0: a plain call. */
enum Keyword {
  CALL("", 0, Keyword.ANY, "(function argument ...)"),
  QUOTE("quote", 1, 1, "(quote datum)"),
  IF("if", 2, 3, "(if test then [else])"),
  COND("cond", 0, Keyword.ANY, "(cond (test body ...) ...)"),
  AND("and", 1, Keyword.ANY, "(and test ...)"),
  OR("or", 1, Keyword.ANY, "(or test ...)"),
  BEGIN("begin", 1, Keyword.ANY, "(begin body ...)"),
  LET("let", 2, Keyword.ANY, "(let ((name value) ...) body ...)"),
  LAMBDA("lambda", 2, Keyword.ANY, "(lambda (parameter ...) body ...)"),
  DEFINE("define", 2, Keyword.ANY, "(define (name parameter ...) body ...)"),
  SET("set!", 2, 2, "(set! name value)");

  static final ImmutableList<Keyword> ALL = ImmutableList.copyOf(values());
  private static final int ANY = Integer.MAX_VALUE;

  final String spelling;
  private final int minOperands;
  private final int maxOperands;
  private final String usage;

  Keyword(String spelling, int minOperands, int maxOperands, String usage) {
    this.spelling = spelling;
    this.minOperands = minOperands;
    this.maxOperands = maxOperands;
    this.usage = usage;
  }

  void check(Data data, long form) {
    int operands = data.length(form) - 1;
    if (operands < minOperands || operands > maxOperands) {
      throw data.mismatch(usage, form);
    }
  }
}
