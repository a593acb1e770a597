/**
 * What a heap tells those who watch it.
 *
 * <p>Collectors only name their {@link dev.gclab.heap.event.Phase phases} and hand over {@link
 * dev.gclab.heap.event.Report reports}. The heap times the phases and tells each {@link
 * dev.gclab.heap.event.GcListener}. The {@link dev.gclab.heap.event.GcLog log}, the {@link
 * dev.gclab.heap.event.PauseStatistics statistics} and pictures are all listeners.
 *
 * <p><b>Invariants.</b> Listeners run on the mutator's thread while no worker does. Their time
 * counts towards no phase, and only towards a pause's gross time.
 *
 * <p><b>Omissions.</b> Times per worker.
 *
 * <p><b>Upstream.</b> HotSpot's {@code GCTracer}, {@code GCCause}, unified logging and {@code
 * ShenandoahPhaseTimings}.
 */
@NullMarked
package dev.gclab.heap.event;

import org.jspecify.annotations.NullMarked;
