package dev.gclab.markcompact;

import static dev.gclab.heap.region.RegionState.EMPTY;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.event.Cause;
import dev.gclab.heap.event.GcListener;
import dev.gclab.heap.event.Pause;
import dev.gclab.heap.event.Phase;
import dev.gclab.heap.event.PhaseTime;
import dev.gclab.heap.event.Report;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.model.MirroredHeap;
import dev.gclab.heap.model.ModelObject;
import dev.gclab.heap.region.Region;
import dev.gclab.heap.region.Regions;
import dev.gclab.markbits.CellDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.provider.Arguments;

/** A small heap, laid out region by region, whose every pause is checked against the model. */
abstract class CompactionFixture {
  /** The words in a region. */
  static final int REGION = 512;

  static final String EVERY_SETTING = "dev.gclab.markcompact.CompactionFixture#everySetting";

  /** As a header it gives no size, and as a slot it refers outside the heap. */
  private static final long RUBBISH = 0x7EADBEEF_7EADBE03L;

  MirroredHeap heap;

  /** Each combination of the switches, with 1, 2 and 8 workers. */
  static List<Arguments> everySetting() {
    List<Arguments> settings = new ArrayList<>();
    for (CellDecoder decoder : CellDecoder.values()) {
      for (boolean trash : List.of(true, false)) {
        for (boolean shortcut : List.of(true, false)) {
          for (int workers : List.of(1, 2, 8)) {
            settings.add(Arguments.of(new MarkCompact(decoder, trash, shortcut), workers));
          }
        }
      }
    }
    return settings;
  }

  static HeapBuilder settings(int regions, MarkCompact collector, int workers) {
    return Heap.builder((long) regions * REGION * Long.BYTES)
        .regionBytes(REGION * Long.BYTES)
        .collector(collector)
        .workers(workers)
        .verify(true);
  }

  void open(int regions) {
    open(regions, new MarkCompact(), 1);
  }

  void open(int regions, MarkCompact collector, int workers) {
    heap = new MirroredHeap(settings(regions, collector, workers));
  }

  @AfterEach
  void close() {
    if (heap != null) {
      heap.close();
    }
  }

  ModelObject live(int words) {
    return heap.keep(dead(words));
  }

  ModelObject dead(int words) {
    return heap.recordOfSize(words);
  }

  void deadRegions(int count) {
    for (int half = 0; half < 2 * count; half++) {
      dead(REGION / 2);
    }
  }

  /** Fills a region with one live object of {@code words} and garbage behind it. */
  ModelObject regionWithLive(int words) {
    ModelObject object = live(words);
    dead(REGION / 2 - words / 2);
    dead(REGION / 2 - (words - words / 2));
    return object;
  }

  /** Makes a dead object unreadable, as unloading its class would. */
  void smash(ModelObject dead) {
    long words = heap.heap().sizeInBytes(dead.reference()) / Long.BYTES;
    memory().fill(dead.address(), dead.address() + words, RUBBISH);
  }

  CompactionReport collect() {
    return reportOf(heap.collect());
  }

  static CompactionReport reportOf(Pause pause) {
    return pause.report(CompactionReport.class).orElseThrow();
  }

  List<Cause> causes() {
    return heap.coverage().pauses().stream().map(Pause::cause).toList();
  }

  Regions regions() {
    return heap.heap().space().regions();
  }

  Memory memory() {
    return heap.heap().space().memory();
  }

  /** Draws a letter for each region: eden, old, humongous start, continuation, or a dot. */
  String map() {
    return Streams.stream(regions()).map(CompactionFixture::letter).collect(joining());
  }

  private static String letter(Region region) {
    return switch (region.state()) {
      case EMPTY -> ".";
      case HUMONGOUS_CONTINUATION -> "c";
      default -> region.state().name().substring(0, 1);
    };
  }

  /** Returns a list that gets what {@code look} sees each time that {@code phase} has ended. */
  <T> List<T> after(Phase phase, Function<CompactionView, T> look) {
    List<T> seen = new ArrayList<>();
    heap.heap()
        .addListener(
            new GcListener() {
              private CompactionView view;

              @Override
              public void reported(Report report) {
                view = report instanceof CompactionView latest ? latest : view;
              }

              @Override
              public void phaseEnded(PhaseTime time) {
                if (time.phase().equals(phase)) {
                  seen.add(look.apply(view));
                }
              }
            });
    return seen;
  }
}
