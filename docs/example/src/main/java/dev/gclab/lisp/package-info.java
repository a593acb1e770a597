/**
 * A small Lisp whose data all live on a gclab heap. Start at {@link dev.gclab.lisp.Lisp}.
 *
 * <p><b>Algorithm.</b> The reader turns text into pairs, and the evaluator walks those pairs. It
 * loops on a call in tail position, and recurses on any other.
 *
 * <p><b>Invariants.</b> A method that says it <em>may move objects</em> keeps its own arguments
 * alive. Its caller keeps whatever it needs afterwards in a handle or on a root stack.
 *
 * <p><b>Omissions.</b> Macros, continuations, local {@code define}, mutable pairs, and numbers
 * other than 62-bit integers.
 *
 * <p><b>Upstream.</b> V8 treats its objects alike: maps, Smis, handle scopes and a weak string
 * table.
 */
@NullMarked
package dev.gclab.lisp;

import org.jspecify.annotations.NullMarked;
