package dev.gclab.bench.cli;

import static dev.gclab.bench.cli.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HostTest {
  @Test
  void aDefaultHeapFitsHalfTheMachineAndTheJvm() {
    long roomy = new Host(8 * GIB, 7 * GIB, 7 * GIB).largestDefaultHeap(false, 0);
    long tight = new Host(8 * GIB, 2 * GIB, GIB).largestDefaultHeap(true, 0);

    assertThat(Host.footprint(roomy, false)).isBetween(3 * GIB, 4 * GIB);
    assertThat(Host.footprint(tight, true)).isBetween(GIB / 2, GIB);
  }

  @Test
  void theXmxAllowsForAYoungGenerationThatTheArrayCannotUse() {
    assertThat(new Host(64 * GIB, 3 * GIB, 2 * GIB).xmxFor(4 * GIB)).isBetween(6 * GIB, 7 * GIB);
  }

  @Test
  void aRefusalTellsASmallJvmFromASmallMachine() {
    Host host = new Host(8 * GIB, 2 * GIB, 2 * GIB);

    assertThatThrownBy(() -> host.requireHeap(4 * GIB, false))
        .hasMessageContaining("start java with -Xmx4864m");
    assertThatThrownBy(() -> host.requireHeap(8 * GIB, false))
        .hasMessageContaining("this machine has 8 GiB");
  }
}
