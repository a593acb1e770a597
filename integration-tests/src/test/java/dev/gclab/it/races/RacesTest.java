package dev.gclab.it.races;

import static dev.gclab.it.races.Interleavings.expect;
import static dev.gclab.it.races.Interleavings.inParallel;
import static dev.gclab.it.races.Interleavings.unpooledWorkers;

import dev.gclab.g1.plab.Plab;
import dev.gclab.g1.plab.PlabMemory;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.memory.Header;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.region.Regions;
import dev.gclab.heap.work.Workers;
import dev.gclab.markbits.MarkBitmap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real classes under a model checker. docs/memory-model.md covers weaker orderings. */
@Tag("races")
class RacesTest {
  int scaled(int interleavings) {
    return interleavings;
  }

  private void explore(int interleavings, Runnable scenario) {
    Interleavings.explore(scaled(interleavings), scenario);
  }

  @Test
  void marking() {
    explore(
        100,
        () -> {
          MarkBitmap bits = new MarkBitmap(64);
          boolean[] won = new boolean[4];
          inParallel(
              () -> {
                won[0] = bits.markAtomically(1);
                won[1] = bits.markAtomically(2);
              },
              () -> {
                won[2] = bits.markAtomically(3);
                won[3] = bits.markAtomically(2);
              });
          expect(won[1] != won[3], "exactly one thread marks an object");
          expect(won[0] && won[2] && bits.cellAt(0) == 0b1110, "a neighbour's mark is not lost");
        });
  }

  @Test
  void markingInClaimedRegionsNeedsNoAtomics() {
    // Lincheck remembers each interleaving. These are long, and many more would fill its heap.
    Interleavings.explore(Math.min(scaled(200), 4000), SharedRegions.class);
  }

  @Test
  void stealing() {
    Workers workers = unpooledWorkers(2);
    explore(200, () -> expect(Chores.run(workers, false).eachDoneOnce(), "each task is done once"));
  }

  @Test
  void terminationWaitsForTasksThatOtherTasksMake() {
    Workers workers = unpooledWorkers(2);
    explore(40, () -> expect(Chores.run(workers, true).eachDoneOnce(), "each task is done once"));
  }

  @Test
  void terminationDoesNotWaitForAWorkerThatFailed() {
    Workers workers = unpooledWorkers(2);
    explore(30, () -> expect(Chores.runFailing(workers), "the failure reaches the caller"));
  }

  @Test
  void forwardingMakesOneCopy() {
    Interleavings.explore(scaled(40), SharedObject.WithRoom.class);
  }

  @Test
  void forwardingAgreesWhenOnlyOneWorkerFindsRoom() {
    Interleavings.explore(scaled(40), SharedObject.WithRoomForOneCopy.class);
  }

  @Test
  void regionsAreClaimedOnce() {
    explore(
        60,
        () -> {
          Regions regions = new Regions(2, 64);
          Region[] claimed = new Region[2];
          inParallel(
              () -> claimed[0] = regions.claim(RegionState.OLD),
              () -> claimed[1] = regions.claimHumongous(100));
          expect((claimed[0] == null) != (claimed[1] == null), "exactly one claim succeeds");
          expect(
              regions.count(RegionState.EMPTY) == (claimed[0] == null ? 0 : 1), "the counts agree");
        });
  }

  @Test
  void workersShareARegionWithoutOverlapOrGap() {
    Workers workers = new Workers(1);
    explore(
        200,
        () -> {
          HeapSpace space = SharedObject.newSpace(workers, 2, null);
          PlabMemory shared = Interleavings.newAllocRegion(space);
          long first = shared.allocate(50);
          Plab plab = new Plab();
          long[] direct = new long[2];
          inParallel(
              () -> shared.refill(plab, 4, 8),
              () -> {
                direct[0] = shared.allocate(5);
                direct[1] = shared.allocate(20);
              });
          long[][] blocks = {
            {first, 50}, {plab.bottom(), plab.words()}, {direct[0], 5}, {direct[1], 20}
          };
          for (long[] block : blocks) {
            expect(block[0] >= 0 && block[1] > 0, "there is room for every request");
            ObjectLayout.format(space.memory(), block[0], Header.of(1, block[1], 0), block[1], 0);
          }
          int[] found = new int[1];
          for (Region region : space.regions()) {
            for (long block = region.bottom(); block < region.top(); block += space.sizeOf(block)) {
              expect(space.sizeOf(block) > 0, "a region has no gap");
              found[0] += space.isFiller(block) ? 0 : 1;
            }
          }
          expect(found[0] == blocks.length, "no two blocks overlap");
        });
  }
}
