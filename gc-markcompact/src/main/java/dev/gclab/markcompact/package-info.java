/**
 * A full collection that slides the live objects together. Plug in {@link
 * dev.gclab.markcompact.MarkCompact}; start reading at {@code FullCollection}.
 *
 * <p><b>Algorithm.</b> Four phases, each parallel and each a class:
 *
 * <ol>
 *   <li>{@code MarkPhase} traces from the roots, sets mark bits and counts each region's liveness.
 *   <li>{@code CalculateAddressesPhase} reclaims the regions where nothing lives, deals all but the
 *       humongous ones out as one slice for each worker, and plans where each object goes.
 *   <li>{@code AdjustPointersPhase} rewrites every reference to its object's new address.
 *   <li>{@code CopyObjectsPhase} moves the objects, resets the mark bitmap and rebuilds the region
 *       sets.
 * </ol>
 *
 * <p><b>Invariants.</b> Regular objects move only down and only within their slice, in address
 * order, so no worker waits for another or overwrites what is still to be read. Humongous objects
 * move only up. Objects that start in one mark-bit cell move together. The mark bitmap is clear
 * between pauses.
 *
 * <p><b>Omissions.</b> Pinned regions, class unloading, and soft, final and phantom references.
 *
 * <p><b>Upstream.</b> {@code ShenandoahFullGC}. It writes each new address into the object's
 * header, which costs a cache miss for every reference adjusted. Here a {@code ForwardingTable}
 * works it out from a bitmap of live words, as MMTk's Compressor does.
 */
@NullMarked
package dev.gclab.markcompact;

import org.jspecify.annotations.NullMarked;
