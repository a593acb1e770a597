/**
 * Checks a heap without trusting its collectors. Not exported.
 *
 * <p><b>Algorithm.</b> The {@link dev.gclab.heap.verify.Verifier} first walks every region to learn
 * where objects start, then traces from the roots, breadth first and on one thread. Its {@link
 * dev.gclab.heap.verify.Census} does not depend on addresses, so a pause must leave it as it was.
 *
 * <p><b>Invariants.</b> It shares the object layout with the collectors, but no bitmap, queue or
 * walk. It changes nothing.
 *
 * <p><b>Omissions.</b> The slots of dead young objects, which nobody reads again.
 *
 * <p><b>Upstream.</b> {@code ShenandoahVerifier} and {@code G1HeapVerifier}.
 */
@NullMarked
package dev.gclab.heap.verify;

import org.jspecify.annotations.NullMarked;
