/**
 * The JMH benchmarks, and {@code gclab jmh}, which runs them.
 *
 * <p>A benchmark in this package keeps two rules:
 *
 * <ul>
 *   <li>It checks its own answer in a {@code @TearDown} method, and throws if that is wrong.
 *   <li>Its amount of work (bits, objects, allocations) is a {@code @Param} named {@code size}, and
 *       it is right and quick with a size of 20,000.
 * </ul>
 *
 * <p>{@code EveryBenchmarkTest} then finds it and calls it once at that size, without forking, for
 * each combination of its other parameters.
 */
@NullMarked
package dev.gclab.bench.jmh;

import org.jspecify.annotations.NullMarked;
