/**
 * Hands objects to the phases, in an order that is fast. A phase sees only a {@link
 * dev.gclab.markcompact.traversal.WorkList} and its {@link
 * dev.gclab.markcompact.traversal.Frontier}, or {@link
 * dev.gclab.markcompact.traversal.MarkedObjects}.
 *
 * <p><b>Algorithm.</b> Marking goes region by region. A worker <em>claims</em> a region, and
 * follows the references within it depth first. The objects that it finds in other regions
 * <em>wait</em> until somebody claims theirs. By then many have gathered there, and they are taken
 * in address order, which memory serves far faster than a random one. What roots and objects of
 * over 31 words refer to takes that way too, wherever it lies.
 *
 * <pre>
 *                     in the claimed region
 *   a reference  ─┬─────────────────────────────────────────────────────►  WorkList's stack
 *                 │                                                              ▲
 *                 └─►  Outbox  ─►  RegionQueue: a bit for each waiting object  ──┘
 *        elsewhere                                                  once its region is claimed
 * </pre>
 *
 * <p>The {@code Frontier} holds what the workers share: the queues, the claims, and the chunks of
 * long arrays. Each worker tends one queue, and posts what belongs to another to that one's {@code
 * Inbox}. On a scattered list nothing would gather, so there a {@code Claim} goes straight to the
 * next object.
 *
 * <p><b>Invariants.</b> At most one worker has claimed a region, and only it reads or writes that
 * region's mark bits. The one exception is a humongous object's last bit: it may lie in a later
 * region, but no object starts there, so nobody claims that. A region with a waiting object is in
 * its queue, or is being swept by a worker that has yet to get there. A worker turns idle only
 * after sending all that it found, giving up its claim, and then seeing nothing to claim. So when
 * all are idle, nothing waits.
 *
 * <p><b>Omissions.</b> Workers cannot share a region, so a graph that lies in one is marked by one.
 *
 * <p><b>Upstream.</b> Go's Green Tea collector, which queues small runs of pages as we do regions.
 * HotSpot's markers follow each reference wherever it leads, and pay an atomic for each mark.
 * {@code MarkedObjects} is Shenandoah's {@code marked_object_iterate}.
 */
@NullMarked
package dev.gclab.markcompact.traversal;

import org.jspecify.annotations.NullMarked;
