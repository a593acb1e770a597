package dev.gclab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

class OutputTest {
  @Command
  static final class Printing implements Runnable {
    @Mixin Output output;

    @Override
    public void run() {
      output.print(Map.of("type", "Größe"), out -> out.print("text"));
    }
  }

  @Test
  void jsonSurvivesAnyTerminalEncoding() {
    StringWriter out = new StringWriter();
    new CommandLine(new Printing()).setOut(new PrintWriter(out)).execute("--json");
    assertThat(out.toString()).isASCII().contains("Gr\\u00F6\\u00DFe");
  }
}
