package dev.gclab.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gclab.bench.Gclab;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A finished command. */
record Invocation(int status, String out, String err) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Runs gclab in this JVM, on the words of {@code line} and then {@code more} as they are. */
  static Invocation gclab(String line, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Gclab.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of(line.split(" ")), Stream.of(more).map(Object::toString))
                    .toArray(String[]::new));
    return new Invocation(status, out.toString(), err.toString());
  }

  static Invocation of(ProcessBuilder process, Path scratch) throws Exception {
    Path out = scratch.resolve("stdout");
    Path err = scratch.resolve("stderr");
    int status = process.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Invocation(status, Files.readString(out), Files.readString(err));
  }

  /** Returns a JVM like this one, which would run {@code main}. */
  static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(jdkTool("java"), "-XX:TieredStopAtLevel=1"));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Returns what a command that succeeded printed. */
  String text() {
    assertThat(status).as(err).isZero();
    return out;
  }

  JsonNode json() throws IOException {
    return JSON.readTree(text());
  }

  /** Returns the objects of each type that survived. */
  Map<String, Long> survivors() throws IOException {
    Map<String, Long> objects = new TreeMap<>();
    for (JsonNode type : json().get("survivors")) {
      assertThat(objects.put(type.get("type").asText(), type.get("objects").asLong())).isNull();
    }
    return objects;
  }

  /** Returns the one sentence of a command that failed with this status. */
  String failure(int expectedStatus) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(err.lines()).singleElement().asString().startsWith("gclab: ").endsWith(".");
    assertThat(err).doesNotContain("Exception");
    return err;
  }
}
