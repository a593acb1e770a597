package dev.gclab.lisp;

import dev.gclab.g1.evacuation.G1Evacuation;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.event.GcLog;
import dev.gclab.markcompact.MarkCompact;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code lisp} command. */
@Command(name = "lisp", description = "Runs Lisp programs on a gclab heap.")
public final class Main implements Callable<Integer> {
  private static final int MIN_HEAP_KIB = 16;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Programs, run in order.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--heap", paramLabel = "KIB", description = "Heap size (${DEFAULT-VALUE} KiB).")
  private int heapKib = 1024;

  @Option(names = "--stress", description = "Collect at every allocation.")
  private boolean stress;

  @Option(names = "--verify", description = "Verify the heap around every pause.")
  private boolean verify;

  @Option(names = "--log", description = "Log each pause to standard error.")
  private boolean log;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Spec private CommandSpec spec;

  /** Exits with 0, with 1 if a program fails, or with 2 on bad usage. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    try (Heap heap = newHeap()) {
      if (log) {
        heap.addListener(new GcLog(err, "gc"));
      }
      Lisp lisp = new Lisp(heap, out);
      for (Path file : files) {
        lisp.run(file.toString(), read(file));
      }
      return 0;
    } catch (LispException e) {
      err.println(e.getMessage());
      return 1;
    } finally {
      out.flush();
    }
  }

  private Heap newHeap() {
    long maxKib = Math.min(Runtime.getRuntime().maxMemory() / 2, HeapBuilder.MAX_BYTES) / 1024;
    if (heapKib < MIN_HEAP_KIB || heapKib > maxKib) {
      throw new ParameterException(
          spec.commandLine(), "--heap must be from " + MIN_HEAP_KIB + " to " + maxKib + " KiB");
    }
    return Heap.builder(heapKib * 1024L)
        .collector(new G1Evacuation())
        .collector(new MarkCompact())
        .workers(1) // A heap this small has too little work to share.
        .stress(stress)
        .verify(verify)
        .build();
  }

  private String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new ParameterException(spec.commandLine(), "cannot read " + file + " as UTF-8: " + e);
    }
  }
}
