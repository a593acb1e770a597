package dev.gclab.g1.plab;

/** Where an object is copied to. Each destination has its own PLABs and its own size. */
public enum Destination {
  /** Survivor regions. */
  YOUNG("Young"),
  /** Old regions. */
  OLD("Old");

  private final String label;

  Destination(String label) {
    this.label = label;
  }

  /** Returns the name that HotSpot's log uses. */
  public String label() {
    return label;
  }
}
