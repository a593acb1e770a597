package dev.gclab.heap;

/**
 * What the strong roots lead to, as the verifier counts it.
 *
 * @param objects the reachable objects
 * @param bytes their size, headers included
 */
public record LiveSet(long objects, long bytes) {}
