/**
 * Your collector: a mark-sweep with four steps left to write. {@code docs/lab.md} leads the way.
 *
 * <p><b>Algorithm.</b> Mark what the roots lead to, turn the rest into fillers, clear its weak
 * roots, and reclaim the regions that hold nothing else.
 *
 * <p><b>Invariants.</b> Nothing moves, and every region can be walked from bottom to top.
 *
 * <p><b>Omissions.</b> Workers and free lists: a region's holes wait until all of it is dead.
 *
 * <p><b>Upstream.</b> Shenandoah's marking and immediate trash, without the compaction.
 */
@NullMarked
package dev.gclab.lab;

import org.jspecify.annotations.NullMarked;
