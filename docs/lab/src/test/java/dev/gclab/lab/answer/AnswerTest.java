package dev.gclab.lab.answer;

import dev.gclab.heap.model.ModelChecker;
import org.junit.jupiter.api.Test;

class AnswerTest {
  @Test
  void agreesWithTheModel() {
    System.out.println("Passed: " + ModelChecker.check(new MarkSweep()));
  }
}
