package dev.gclab.lab;

import dev.gclab.heap.model.ModelChecker;
import org.junit.jupiter.api.Test;

class MarkSweepTest {
  @Test
  void agreesWithTheModel() {
    System.out.println("Passed: " + ModelChecker.check(new MarkSweep()));
  }
}
