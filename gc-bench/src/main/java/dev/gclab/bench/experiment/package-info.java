/**
 * {@code gclab experiment}: each upstream change, before and after. An {@code Experiment} names its
 * arms and measures one of them; {@code Arms} runs them in turn.
 *
 * <p><b>Invariants.</b> Arms differ only in the library's own switches. Each runs in a JVM of its
 * own, so the compiler never sees another arm's code. An arm whose graph or heap fails its check
 * ends the command.
 *
 * <p><b>Upstream.</b> V8's "Count bits in markbit cell instead of using a table", Shenandoah's
 * "Mark-compact performance improvements and cleanups", and JDK-8288966.
 */
@NullMarked
package dev.gclab.bench.experiment;

import org.jspecify.annotations.NullMarked;
