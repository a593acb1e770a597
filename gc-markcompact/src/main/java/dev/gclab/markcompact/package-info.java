/**
 * A full collection that slides the live objects together. Plug in {@link
 * dev.gclab.markcompact.MarkCompact}; start reading at {@code FullCollection}.
 *
 * <p><b>Algorithm.</b> Four phases, each a class. The workers share the work on objects, and one
 * thread does the rest: weak slots, humongous moves and the regions' states. Here is a heap in
 * which a refers to c, and b is dead:
 *
 * <pre>
 *                       a a b b b c c . .
 *   1 Mark              a a . . . c c . .    a and c are marked; the region has 4 live words
 *   2 Calculate         0         2          new address = the live words below the object
 *   3 Adjust            a's slot: 5 → 2      references are right for the heap as it will be
 *   4 Copy              a a c c . . . . .    and now it is so
 * </pre>
 *
 * <ol>
 *   <li>{@code MarkPhase} traces from the roots. Each worker's {@code Marker} takes objects from
 *       its work list, a region at a time, sets their mark bits in the {@code MarkingContext} and
 *       counts each region's liveness. Then weak slots are processed.
 *   <li>{@code CalculateAddressesPhase} trashes the regions where nothing lives, and deals the
 *       regular regions out to the workers. In its {@code Slice}, each worker works out from the
 *       mark bits which words live, and writes the new addresses into the {@code ForwardingTable}.
 *   <li>{@code AdjustPointersPhase} rewrites every reference to its object's new address. It must
 *       come before the copy, since mark bits and forwarding table describe the old places.
 *   <li>{@code CopyObjectsPhase} moves the objects, resets the mark bitmap and rebuilds the region
 *       sets.
 * </ol>
 *
 * <p>Which worker meets which object, and when, is left to the package {@code traversal}.
 *
 * <p>A <em>humongous</em> object is one of more than half a region. It has regions to itself, and
 * all other objects and regions are <em>regular</em>. A <em>cell</em> is 64 bits of a bitmap, and
 * so describes 64 words.
 *
 * <p><b>Invariants.</b> One worker at a time marks in a region. Regular objects move only down and
 * only within their slice, in address order, so no worker waits for another or overwrites what is
 * still to be read. Humongous objects move only up. Objects that start in one mark-bit cell move
 * together. The mark bits and the live-word bits are clear between pauses.
 *
 * <p><b>Omissions.</b> Pinned regions, class unloading, and soft and final references.
 *
 * <p><b>Upstream.</b> HotSpot's {@code ShenandoahFullGC}, whose four phases are those of LISP2
 * (Knuth, <i>The Art of Computer Programming</i>, volume 1, section 2.5). LISP2 writes each new
 * address into its object, which costs a cache miss for every reference adjusted. Here a table
 * works it out from a bitmap, as in the Compressor (Kermany and Petrank, PLDI 2006). Chapter 3 of
 * <i>The Garbage Collection Handbook</i> (Jones, Hosking and Moss) describes both.
 */
@NullMarked
package dev.gclab.markcompact;

import org.jspecify.annotations.NullMarked;
