package dev.gclab.bench.versus;

import com.google.common.collect.ImmutableList;
import dev.gclab.bench.cli.Text;
import dev.gclab.bench.workload.Workload;
import java.util.List;
import java.util.stream.Stream;

/** What is timed. */
enum Race {
  /** One full pause. */
  FULL,
  /** One young pause. */
  YOUNG,
  /** A whole program, its pauses included. */
  MUTATOR;

  /** Returns all that this race can time. */
  List<Subject> subjects() {
    Stream<Subject> workloads = Stream.of(Workload.values()).map(Subject::of);
    return switch (this) {
      case FULL -> Stream.concat(workloads, Stream.of(Subject.JAVAC)).toList();
      case YOUNG ->
          ImmutableList.<Subject>builder()
              .addAll(workloads.iterator())
              .addAll(Subject.WITH_STORES)
              .build();
      case MUTATOR -> defaultSubjects();
    };
  }

  List<Subject> defaultSubjects() {
    return switch (this) {
      case FULL -> subjects();
      case YOUNG ->
          Stream.concat(
                  Subject.listOf(
                      Workload.RETAIN_TREE,
                      Workload.LRU_FRAGGER,
                      Workload.RANDOM_GRAPH,
                      Workload.SPLAY,
                      Workload.HASH_MAP,
                      Workload.TREE_MAP)
                      .stream(),
                  Subject.WITH_STORES.stream())
              .toList();
      case MUTATOR -> Subject.listOf(Workload.BINARY_TREES, Workload.GCBENCH, Workload.SPLAY);
    };
  }

  /** Returns the peers that can take part. Shenandoah has no young pause. */
  List<Peer> peers() {
    return Stream.of(Peer.values()).filter(peer -> this != YOUNG || !peer.isShenandoah()).toList();
  }

  List<Peer> defaultPeers() {
    return switch (this) {
      case FULL -> peers();
      case YOUNG -> List.of(Peer.G1, Peer.PARALLEL);
      case MUTATOR -> List.of(Peer.G1);
    };
  }

  @Override
  public String toString() {
    return Text.spell(this);
  }
}
