package dev.gclab.bench.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --json} option: a command's result is printed for people or for scripts. */
public final class Output {
  @Spec private CommandSpec command;

  @Option(names = "--json", description = "Print one JSON object and nothing else.")
  private boolean json;

  public boolean isJson() {
    return json;
  }

  /** Prints {@code result} as JSON, or has {@code text} print it for people. */
  public void print(Object result, Consumer<PrintWriter> text) {
    PrintWriter out = command.commandLine().getOut();
    if (json) {
      try {
        // Escaped, since the terminal's encoding may lack a character of a type's name.
        ObjectWriter writer = new ObjectMapper().writerWithDefaultPrettyPrinter();
        out.println(writer.with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(result));
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    } else {
      text.accept(out);
    }
    out.flush();
  }
}
