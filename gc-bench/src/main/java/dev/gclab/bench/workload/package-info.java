/**
 * Seeded, self-checking programs that give a collector something to do. Start at {@link
 * dev.gclab.bench.workload.Workload}.
 *
 * <p>Every workload runs on our heap and on plain Java objects, and builds the same graph on both.
 * Most are written once, against {@link dev.gclab.bench.workload.Variable}. The three whose own
 * speed is measured ({@code binary-trees}, {@code gcbench}, {@code splay}) instead have twins, side
 * by side, so that neither pays for the other's needs.
 *
 * <p><b>Invariants.</b> What an object should hold follows from the seed, so no copy of the graph
 * is kept. Starting allocates at most 60% of the suggested heap and leaves dead objects among the
 * live ones, so that a pause can be timed on a graph that nothing has collected yet.
 */
@NullMarked
package dev.gclab.bench.workload;

import org.jspecify.annotations.NullMarked;
