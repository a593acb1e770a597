/**
 * Where handles and root stacks keep their values. Not exported.
 *
 * <p>All roots live in a few {@link dev.gclab.heap.roots.RootArray arrays} of slots, so a collector
 * scans them as it scans objects, whatever the embedder sees.
 *
 * <p><b>Invariants.</b> Every entry below an array's size is a valid slot, and no root is in two
 * arrays, so a pass updates each once.
 *
 * <p><b>Omissions.</b> Roots have no generations: a young pause visits all of them.
 *
 * <p><b>Upstream.</b> HotSpot's {@code OopStorage} and {@code HandleArea}; V8's {@code
 * GlobalHandles}.
 */
@NullMarked
package dev.gclab.heap.roots;

import org.jspecify.annotations.NullMarked;
