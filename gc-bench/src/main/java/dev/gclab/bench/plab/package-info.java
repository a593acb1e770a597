/**
 * {@code gclab plab}: replays HotSpot's {@code gc+plab} log through our own sizing and boosting.
 *
 * <p><b>Algorithm.</b> {@code RotatedSet} orders the files, {@code LogFile} and {@code LineParser}
 * stream their lines, and {@code PauseAssembler} joins those into pauses. For each pause, {@code
 * SizeChecker} compares our sizes with the logged ones and {@code RefillEstimator} works out what
 * boosting changes. {@code Replayer} runs it all.
 *
 * <p><b>Invariants.</b> Memory does not grow with the log, unless the caller asks for every pause.
 * A size is called wrong only if no history that the log leaves open could have led to it.
 *
 * <p><b>Omissions.</b> Lines of JVMs that wrote to one file at the same time are not told apart.
 *
 * <p><b>Upstream.</b> The lines come from {@code G1EvacStats::log_plab_allocation} and {@code
 * log_sizing}.
 */
@NullMarked
package dev.gclab.bench.plab;

import org.jspecify.annotations.NullMarked;
