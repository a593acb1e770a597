/**
 * The threads of a pause, and how they share a trace. For collector authors.
 *
 * <p><b>Algorithm.</b> {@link dev.gclab.heap.work.Workers} runs one parallel step at a time. A
 * trace cannot be divided beforehand, so under {@link dev.gclab.heap.work.Tracing} each worker
 * keeps the slots that it has yet to visit in its own {@link dev.gclab.heap.work.Tracer}, and
 * offers the oldest to whoever runs out. The collector says only what a visit does. {@link
 * dev.gclab.heap.work.Termination} tells when a trace is over, be it this kind or a collector's
 * own.
 *
 * <p><b>Invariants.</b> A step's writes are visible to every later step. Each slot that was pushed
 * is handed out once, unless a visit would do nothing with it. A worker counts as active whenever
 * it holds or offers slots, so when none is active the trace is over. With one worker, everything
 * runs on the calling thread in a fixed order.
 *
 * <p><b>Omissions.</b> The number of workers does not adapt to the load.
 *
 * <p><b>Upstream.</b> HotSpot's {@code WorkerThreads}, {@code GenericTaskQueue} and {@code
 * TaskTerminator}. Its queue lets thieves take any single task and pays a fence on every pop; ours
 * is a split queue, whose private part needs none.
 */
@NullMarked
package dev.gclab.heap.work;

import org.jspecify.annotations.NullMarked;
