/** PLABs sized and boosted as in G1, and the young evacuation that copies through them. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The digit in "g1" is no version number.
module dev.gclab.g1 {
  requires com.google.common;
  requires transitive dev.gclab.heap;
  requires static transitive org.jspecify;

  exports dev.gclab.g1.evacuation;
  exports dev.gclab.g1.plab;
}
