/**
 * A garbage-collected heap for a Java program's own objects. Start at {@link dev.gclab.heap.Heap}.
 *
 * <p><b>Algorithm.</b> The mutator bumps a pointer through eden regions. When eden is full the heap
 * falls back, one step at a time: a young pause, a full pause, a last-ditch full pause, {@link
 * dev.gclab.heap.HeapExhaustedException}. It skips the steps that it has no collector for.
 *
 * <p><b>Invariants.</b> Objects move only in a pause, and a pause runs only inside a call that says
 * it <em>may move objects</em>. A pause keeps and updates what handles and root stacks hold; every
 * other reference goes stale, and using it throws. Every store of a reference passes the write
 * barrier.
 *
 * <p><b>Omissions.</b> Concurrent marking, mixed collections, several mutator threads at once,
 * pinning and finalizers.
 *
 * <p><b>Upstream.</b> HotSpot's {@code CollectedHeap} and {@code MemAllocator}; V8's {@code Heap},
 * maps and handle scopes.
 */
@NullMarked
package dev.gclab.heap;

import org.jspecify.annotations.NullMarked;
