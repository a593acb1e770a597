/**
 * Mark bits: one bit for each heap word, set where a live object starts. A collector may set its
 * last word too, with {@link dev.gclab.markbits.MarkBitmap#markPair}.
 *
 * <p><b>Algorithm.</b> A {@link dev.gclab.markbits.MarkBitmap} keeps its bits in 64-bit cells, the
 * lowest bit standing for the lowest address. A {@link dev.gclab.markbits.CellIterator} walks the
 * cells of a range and has a {@link dev.gclab.markbits.CellDecoder} turn each into the positions of
 * its set bits, one by one or a batch at a time, without touching the objects.
 *
 * <p><b>Invariants.</b> A range includes its start and excludes its end. Of the threads that race
 * to mark one bit atomically, exactly one wins. Bits past a bitmap's size stay clear.
 *
 * <p><b>Omissions.</b> V8 once spent two bits on an object, to tell white, grey and black apart.
 * Here a bit only says "marked", so set bits may be adjacent.
 *
 * <p><b>Upstream.</b> V8's {@code MarkingBitmap} and {@code MarkWordToObjectStarts}; HotSpot's
 * {@code BitMap} and {@code MarkBitMap}.
 */
@NullMarked
package dev.gclab.markbits;

import org.jspecify.annotations.NullMarked;
