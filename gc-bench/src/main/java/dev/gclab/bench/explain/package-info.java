/**
 * {@code gclab explain}: records what the real collectors do to a small heap, as a page of steps.
 *
 * <p><b>Outline.</b> {@code ScenarioReader} reads a {@code Scenario}, and {@code ScenarioHeap}
 * builds it in a real heap with one worker. A story for each thing to show watches that heap and
 * writes {@code Step}s: a sentence and a {@code Picture} each. The built-in scenarios are files in
 * the same format as a lecturer's.
 *
 * <p><b>Invariants.</b> Every address, bit and count in a step is read from the heap, a collector's
 * report or a decoder. The page's scripts only draw. A scenario always gives the same page.
 *
 * <p><b>Omissions.</b> Listeners see the heap between phases, so there are no steps within marking,
 * and the steps of an evacuation go by PLAB, not by object.
 */
@NullMarked
package dev.gclab.bench.explain;

import org.jspecify.annotations.NullMarked;
