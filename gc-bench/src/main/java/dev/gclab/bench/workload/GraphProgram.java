package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What the programs that are written once share: variables, garbage and a checksum. */
abstract class GraphProgram implements Program {
  /** More levels than any tree here has. */
  private static final int MAX_LEVELS = 32;

  private static final int MEAN_GARBAGE_BYTES = 512;

  final SplittableRandom random;
  final Contents contents;

  /** Always null. */
  final Variable none;

  private final Graph graph;
  private final List<Variable> temporaries = new ArrayList<>();
  private final Variable garbage;
  private long checksum;

  GraphProgram(Graph graph, long seed) {
    this.graph = graph;
    this.random = new SplittableRandom(seed);
    this.none = graph.variable();
    this.garbage = temporary();
    this.contents = new Contents(random, temporary());
  }

  /** Builds the graph, with dead objects among the live. */
  abstract void build();

  abstract void mutate();

  /** Checks every object, mostly through {@link #expectValue}. */
  abstract void walk();

  final Program start() {
    build();
    clearTemporaries();
    return this;
  }

  @Override
  public final void cycle() {
    mutate();
    clearTemporaries();
  }

  @Override
  public final long check() {
    checksum = 0;
    walk();
    clearTemporaries();
    return checksum;
  }

  @Override
  public final void close() {
    graph.close();
  }

  /** Returns a variable that keeps its object from cycle to cycle. */
  final Variable root() {
    return graph.variable();
  }

  /** Returns a variable that is cleared after each step, so that it keeps no garbage alive. */
  final Variable temporary() {
    Variable variable = graph.variable();
    temporaries.add(variable);
    return variable;
  }

  /** Returns a temporary for each level of a recursion. */
  final Variable[] levels() {
    return Stream.generate(this::temporary).limit(MAX_LEVELS).toArray(Variable[]::new);
  }

  /** Allocates one dead record on average, so that the live objects lie unevenly far apart. */
  final void litter(Layout layout) {
    for (int i = random.nextInt(3); i > 0; i--) {
      garbage.allocate(layout, 0);
    }
  }

  /** Allocates about {@code bytes} that die at once. */
  final void allocateGarbage(long bytes) {
    for (long i = bytes / MEAN_GARBAGE_BYTES; i > 0; i--) {
      garbage.allocateBytes(random.nextInt(2 * (MEAN_GARBAGE_BYTES - 12)));
    }
  }

  /** Returns the numbers below {@code count} in random order. */
  final int[] shuffled(int count) {
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      int other = random.nextInt(i + 1);
      numbers[i] = numbers[other];
      numbers[other] = i;
    }
    return numbers;
  }

  /** Checks that {@code record} is there and has this value, and adds that to the checksum. */
  final void expectValue(Variable record, int value) {
    expect(!record.isNull(), "an object is missing");
    expect(record.value(), value, "an object's value");
    checksum = checksum * 31 + value;
  }

  private void clearTemporaries() {
    temporaries.forEach(Variable::clear);
  }
}
