package dev.gclab.it.cli;

import static dev.gclab.it.cli.Invocation.gclab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gclab.bench.dump.Dump;
import dev.gclab.bench.dump.TypeCount;
import dev.gclab.heap.Heap;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps of a running JVM whose live and dead objects are known. */
class JvmDumpTest {
  private static final long LIVE = 30_000;
  private static final long DEAD = 70_000;
  private static final String NODE = Child.Node.class.getName();

  @TempDir private Path directory;
  private Process child;

  static final class Child {
    record Node(Object next, long number) {}

    static Object kept;
    static WeakReference<Node> weak;

    private Child() {}

    public static void main(String[] args) throws IOException {
      chain(DEAD);
      chain(1);
      weak = new WeakReference<>((Node) kept);
      chain(LIVE - 1);
      System.out.println();
      System.exit(System.in.read());
    }

    private static void chain(long length) {
      kept = null;
      for (long i = 0; i < length; i++) {
        kept = new Node(kept, i);
      }
    }
  }

  @BeforeEach
  void startChild() throws IOException {
    // Eden is large enough that nothing is collected before the dump.
    child =
        Invocation.java(List.of("-XX:+UseG1GC", "-Xms96m", "-Xmx96m", "-Xmn64m"), Child.class)
            .start();
    assertThat(child.getInputStream().read()).isPositive();
  }

  @AfterEach
  void stopChild() {
    child.destroyForcibly();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-all=true", "-gz=1", "-parallel=2"})
  void theLiveSurviveAndTheDeadDoNot(String option) throws Exception {
    assumeTrue(!option.startsWith("-parallel") || Runtime.version().feature() >= 25);
    Path file = option.startsWith("-all") ? dump(option) : dump("-all", option);
    Invocation run = gclab("run --verify --json", file);

    assertThat(loadedNodes(file)).isEqualTo(LIVE + DEAD);
    assertThat(run.survivors()).containsEntry(NODE, LIVE).containsKey("java.lang.String[]");
    assertThat(run.out()).doesNotContain("almost no garbage");
  }

  @Test
  void aDumpTakenWithoutAllIsRecognized() throws Exception {
    assertThat(gclab("run", dump()).text()).contains("almost no garbage");
  }

  private Path dump(String... options) throws Exception {
    Path file = directory.resolve("child.hprof");
    List<String> jcmd = new ArrayList<>();
    jcmd.addAll(List.of(Invocation.jdkTool("jcmd"), String.valueOf(child.pid()), "GC.heap_dump"));
    jcmd.addAll(List.of(options));
    jcmd.add('"' + file.toString() + '"');
    assertThat(Invocation.of(new ProcessBuilder(jcmd), directory).text()).contains("file created");
    return file;
  }

  private static long loadedNodes(Path file) {
    Dump dump = Dump.read(file);
    try (Heap heap = Heap.builder(dump.heapBytes()).build()) {
      dump.loadInto(heap);
      return TypeCount.histogram(heap).stream()
          .filter(count -> count.type().equals(NODE))
          .mapToLong(TypeCount::objects)
          .sum();
    }
  }
}
