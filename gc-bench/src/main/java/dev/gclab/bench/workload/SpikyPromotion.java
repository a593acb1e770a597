package dev.gclab.bench.workload;

import static dev.gclab.bench.workload.DamagedGraphException.expect;

import java.util.List;

/**
 * A server that idles, then takes a burst. The idle pauses copy next to nothing, which shrinks the
 * PLABs to their minimum just before a third of the young generation survives.
 */
final class SpikyPromotion extends GraphProgram {
  private static final int IDLE_PAUSES = 8;
  private static final int NODE_BYTES = 32;
  private static final int CHAIN_LENGTH = 64;

  private final long youngBytes;
  private final int chains;
  private final Variable spike = root();
  private final Variable chain = temporary();
  private final Variable node = temporary();

  SpikyPromotion(Graph graph, Size size, long seed) {
    super(graph, seed);
    this.youngBytes = Math.min(graph.youngBytes(), size.heapBytes() / 3);
    this.chains = (int) Math.max(1, youngBytes / 3 / NODE_BYTES / CHAIN_LENGTH);
  }

  @Override
  void build() {
    takeSpike();
  }

  @Override
  void mutate() {
    spike.clear();
    allocateGarbage(IDLE_PAUSES * youngBytes);
    takeSpike();
    allocateGarbage(youngBytes); // The pause that meets the spike is part of the cycle.
  }

  private void takeSpike() {
    spike.allocateSlots(chains);
    for (int i = 0; i < chains; i++) {
      chain.clear();
      for (int link = CHAIN_LENGTH - 1; link >= 0; link--) {
        node.allocate(Layout.NODE, i * CHAIN_LENGTH + link);
        node.store(0, chain);
        chain.set(node);
      }
      spike.store(i, chain);
      litter(Layout.NODE);
    }
  }

  @Override
  void walk() {
    for (int i = 0; i < chains; i++) {
      node.load(spike, i);
      for (int link = 0; link < CHAIN_LENGTH; link++) {
        expectValue(node, i * CHAIN_LENGTH + link);
        node.load(node, 0);
      }
      expect(node.isNull(), "a chain is too long");
    }
  }

  @Override
  public List<String> lines() {
    return List.of("each spike keeps " + chains * CHAIN_LENGTH + " nodes");
  }
}
