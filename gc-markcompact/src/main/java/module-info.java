/** A parallel four-phase mark-compact after Shenandoah's full collection. */
@org.jspecify.annotations.NullMarked
module dev.gclab.markcompact {
  requires com.google.common;
  requires transitive dev.gclab.heap;
  requires static transitive org.jspecify;

  exports dev.gclab.markcompact;
}
