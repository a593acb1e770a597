package dev.gclab.it.races;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.gclab.g1.plab.PlabMemory;
import dev.gclab.heap.collector.HeapSpace;
import dev.gclab.heap.region.RegionState;
import dev.gclab.heap.work.Workers;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** What the scenarios need from Lincheck, which chooses where their threads take turns. */
final class Interleavings {
  private Interleavings() {}

  static void explore(int count, Runnable scenario) {
    // Classes that the JDK loads on first use would make the first run differ from its replay.
    scenario.run();
    Lincheck.runConcurrentTest(count, scenario);
  }

  /** For a scenario with a long set-up: Lincheck follows its operation, but not its constructor. */
  static void explore(int count, Class<?> scenario) {
    new ModelCheckingOptions()
        .iterations(1)
        .invocationsPerIteration(count)
        .threads(1)
        .actorsPerThread(1)
        .actorsBefore(0)
        .actorsAfter(0)
        .minimizeFailedScenario(false)
        .check(scenario);
  }

  /** AssertJ would do, but each of its reads would be one more place to switch threads. */
  static void expect(boolean holds, String rule) {
    if (!holds) {
      throw new AssertionError(rule);
    }
  }

  static void inParallel(Runnable first, Runnable second) {
    Thread other = new Thread(second);
    other.start();
    first.run();
    Uninterruptibles.joinUninterruptibly(other);
  }

  /** Returns workers that start a thread for each step: Lincheck controls only such threads. */
  static Workers unpooledWorkers(int count) {
    Workers workers = new Workers(count);
    try {
      Field threads = Workers.class.getDeclaredField("threads");
      threads.setAccessible(true);
      threads.set(workers, new Unpooled());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Workers keeps its pool elsewhere now", e);
    }
    return workers;
  }

  /** Returns the young collector's own shared allocator, which it does not export. */
  static PlabMemory newAllocRegion(HeapSpace space) {
    try {
      Constructor<?> constructor =
          Class.forName("dev.gclab.g1.evacuation.AllocRegion")
              .getDeclaredConstructor(HeapSpace.class, RegionState.class, int.class);
      constructor.setAccessible(true);
      return (PlabMemory) constructor.newInstance(space, RegionState.OLD, space.regions().count());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("AllocRegion is made otherwise now", e);
    }
  }

  private static final class Unpooled extends ThreadPoolExecutor {
    Unpooled() {
      super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
    }

    @Override
    public void execute(Runnable step) {
      new Thread(step).start();
    }
  }
}
