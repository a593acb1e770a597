/**
 * A JVM's heap dump as one of our heaps.
 *
 * <p>{@link dev.gclab.bench.dump.Dump#read} goes through the file once for the classes, the roots,
 * and each object's id, type and length. {@link dev.gclab.bench.dump.Dump#loadInto} allocates the
 * objects in the order of their ids, which were their addresses, so that the mix of live and dead
 * carries over. It then goes through the file again to fill them in.
 *
 * <pre>
 *   instance         record           class | reference fields | other fields, packed
 *   object array     reference array  class | elements
 *   primitive array  byte array       elements
 *   class            reference array  superclass | loader | signers | protection domain |
 *                                     constant-pool and static references
 * </pre>
 *
 * <p><b>Invariants.</b> An id that the dump does not define is null. No length in the file sizes an
 * allocation until that many bytes have been found to follow it.
 *
 * <p><b>Omissions.</b> Weak referents are ordinary fields. Primitive statics are left out.
 *
 * <p><b>Upstream.</b> HotSpot's {@code heapDumper.cpp} writes the format.
 */
@NullMarked
package dev.gclab.bench.dump;

import org.jspecify.annotations.NullMarked;
