/**
 * What a collector is. Start here to write one.
 *
 * <p>A {@link dev.gclab.heap.collector.Collector} is attached to the {@link
 * dev.gclab.heap.collector.HeapSpace} of a heap, and is then called for each pause of its kind with
 * a {@link dev.gclab.heap.collector.PauseContext}. The heap decides when, stops the mutator,
 * verifies, and tells the listeners.
 *
 * <p><b>Invariants</b>, which hold when a collector is called and must when it returns:
 *
 * <ul>
 *   <li>Each region in use can be walked object by object from its bottom to its top, and no header
 *       is forwarded.
 *   <li>Each root, and each slot of a reachable object, is null, a small integer or a reference to
 *       the start of an object.
 *   <li>The reachable objects keep their fields, their identity hashes and their links.
 * </ul>
 *
 * <p>A full collector also leaves nothing dead but fillers, and clears the weak roots of what died.
 * The heap then makes every region old, cleans the cards and, unless the collector has recorded
 * them, rebuilds the block offsets. A young collector keeps cards and block offsets right by
 * itself.
 *
 * <p><b>Omissions.</b> Collectors cannot run beside the mutator, or add barriers of their own.
 *
 * <p><b>Upstream.</b> HotSpot's {@code CollectedHeap} and the rest of {@code gc/shared}.
 */
@NullMarked
package dev.gclab.heap.collector;

import org.jspecify.annotations.NullMarked;
