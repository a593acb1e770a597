/** A heap of regions, and what all its collectors share. */
@org.jspecify.annotations.NullMarked
module dev.gclab.heap {
  requires com.google.common;
  requires transitive dev.gclab.markbits;
  requires static transitive org.jspecify;

  // For embedders.
  exports dev.gclab.heap;
  exports dev.gclab.heap.event;

  // For collector authors.
  exports dev.gclab.heap.collector;
  exports dev.gclab.heap.memory;
  exports dev.gclab.heap.region;
  exports dev.gclab.heap.work;
}
