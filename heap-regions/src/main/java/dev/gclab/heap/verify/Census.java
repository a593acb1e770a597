package dev.gclab.heap.verify;

/** The reachable objects, summed up in a way that moving them does not change. */
public record Census(long objects, long words, long checksum) {}
