package dev.gclab.it.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import dev.gclab.bench.Gclab;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;

/** Writes pages as users do. */
final class Pages {
  /** Ends a script, opens a comment, and would request an image if it became markup. */
  static final String HOSTILE = "</script><!--<img src=x>";

  private Pages() {}

  /** Runs a command that writes {@code page}, and returns its JSON. */
  static JsonNode write(Path page, String... args) throws IOException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] options = {"--json", "--report", page.toString()};
    int status =
        Gclab.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(ObjectArrays.concat(args, options, String.class));
    assertThat(status).as(err.toString()).isZero();
    return new ObjectMapper().readTree(out.toString());
  }
}
