package dev.gclab.g1.plab;

/**
 * The PLAB size that a pause led to, as a total for all workers.
 *
 * @param calculatedWords what would have suited this pause
 * @param actualWords the average over recent pauses, which the next one gets
 */
public record Sizing(long calculatedWords, long actualWords) {}
