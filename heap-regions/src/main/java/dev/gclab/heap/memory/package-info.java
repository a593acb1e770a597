/**
 * Raw words, and how objects and references are written in them. For collector authors.
 *
 * <p><b>Layout.</b> An address counts 8-byte words from the start of the {@link
 * dev.gclab.heap.memory.Memory}. Every object is a {@link dev.gclab.heap.memory.Header}, then its
 * {@link dev.gclab.heap.memory.Slot slots}, then raw data; {@link
 * dev.gclab.heap.memory.ObjectLayout} finds the parts.
 *
 * <p><b>Invariants.</b> An object tells its own size and slot count, so a collector never looks a
 * shape up. Between pauses no header is forwarded. Nothing here checks its arguments.
 *
 * <p><b>Omissions.</b> Compressed references, locks, and references among the raw data.
 *
 * <p><b>Upstream.</b> HotSpot's {@code markWord} and {@code oopDesc}; V8's map word and tagged
 * values.
 */
@NullMarked
package dev.gclab.heap.memory;

import org.jspecify.annotations.NullMarked;
