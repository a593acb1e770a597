/**
 * Judges a collector against a plain-Java model of the heap. Start at {@link
 * dev.gclab.heap.model.ModelChecker}. This package is the {@code test-jar} of {@code heap-regions}.
 *
 * <p><b>Algorithm.</b> A seeded random program drives a {@link dev.gclab.heap.model.MirroredHeap},
 * which does everything twice: on the heap, and on Java objects that no collector of ours can
 * touch. After each call that paused, the two graphs are walked side by side.
 *
 * <p><b>Invariants</b> that a collector is held to:
 *
 * <ul>
 *   <li>Whatever a root leads to keeps its shape, fields, bytes, identity and hash.
 *   <li>A full pause leaves nothing else but fillers, and clears the weak handles of all the rest.
 *   <li>A young pause clears a weak handle to a young object that neither a root nor an old object
 *       leads to. What the remaining weak handles lead to is intact.
 *   <li>All of this holds after exhaustion too.
 * </ul>
 *
 * <p><b>Omissions.</b> Where objects go, and how long it takes. Failing programs are not shrunk.
 *
 * <p><b>Upstream.</b> HotSpot's {@code gc/stress} tests and MMTk's sanity collection.
 */
package dev.gclab.heap.model;
