package dev.gclab.bench.dump;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.heap.Heap;
import dev.gclab.heap.HeapBuilder;
import dev.gclab.heap.NoPauseScope;
import dev.gclab.heap.RootStack;
import dev.gclab.heap.Shape;
import dev.gclab.heap.event.HeapInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * A heap dump that has been surveyed, and can be loaded into any number of heaps. Whatever is wrong
 * with the file is thrown as a {@link BadInputException}.
 *
 * <pre>{@code
 * Dump dump = Dump.read(path);
 * try (Heap heap = Heap.builder(dump.heapBytes()).collector(new MarkCompact()).build()) {
 *   dump.loadInto(heap);
 *   heap.collect();
 * }
 * }</pre>
 */
public final class Dump {
  private static final long HEAP_STEP = 8 * Sizes.MIB;

  private final HprofFile file;
  private final ObjectIndex index;
  private final List<Type> types;
  private final long[] roots;
  private final long bytes;

  Dump(HprofFile file, ObjectIndex index, List<Type> types, long[] roots) {
    this.file = file;
    this.index = index;
    this.types = types;
    this.roots = roots;
    long words = 0;
    for (int i = 0; i < index.size(); i++) {
      words += wordsOf(i);
    }
    this.bytes = words * Long.BYTES;
  }

  /** Surveys a {@code .hprof} file, plain or gzipped. */
  public static Dump read(Path path) {
    return Survey.of(new HprofFile(path), Host.current());
  }

  /** Returns the number of instances, arrays and classes. */
  public long objects() {
    return index.size();
  }

  /** Returns their size in our layout. */
  public long bytes() {
    return bytes;
  }

  /** Returns the Java heap that loading takes, beside the heap that is loaded. */
  public long hostBytes() {
    return objects() * ObjectIndex.BYTES_PER_OBJECT;
  }

  /** Returns the size of a heap that holds the objects, with the default regions. */
  public long heapBytes() {
    return heapBytes(size -> Heap.builder(size).info().regionBytes());
  }

  /** The same, where a heap of a given size has regions of {@code regionBytes}. */
  public long heapBytes(LongUnaryOperator regionBytes) {
    long size = 0;
    long needed = Math.max(1, bytes);
    // A larger heap may have larger regions, which waste more.
    while (size < needed) {
      if (needed > HeapBuilder.MAX_BYTES) {
        throw tooLargeForAnyHeap(file);
      }
      size = (needed + HEAP_STEP - 1) / HEAP_STEP * HEAP_STEP;
      needed = packedBytes(regionBytes.applyAsLong(size));
    }
    return size;
  }

  /** Returns whether an empty heap with these sizes holds the objects. */
  public boolean fits(HeapInfo heap) {
    return packedBytes(heap.regionBytes()) <= heap.capacityBytes();
  }

  /** Loads the objects and their roots into an empty heap that they {@link #fits fit}. */
  public LoadedDump loadInto(Heap heap) {
    List<Shape> shapes = types.stream().map(type -> type.declare(heap.shapes())).toList();
    RootStack held = heap.newRootStack();
    Runnable load = () -> load(heap, shapes, held);
    load.run();
    return new LoadedDump(heap, held, load);
  }

  static BadInputException tooLargeForAnyHeap(HprofFile file) {
    return file.refuse("does not fit the largest heap, just under 16 GiB; take a smaller dump.");
  }

  private void load(Heap heap, List<Shape> shapes, RootStack held) {
    try (NoPauseScope still = heap.forbidPauses()) {
      Loader loader = new Loader(file, index, types, heap);
      loader.allocate(shapes);
      loader.fill();
      for (long id : roots) {
        held.push(loader.referenceTo(id));
      }
    }
  }

  /** Returns the regions that the objects take, in bytes: tails and humongous waste included. */
  private long packedBytes(long regionBytes) {
    long regionWords = regionBytes / Long.BYTES;
    long regions = 0;
    long freeWords = 0;
    for (int i = 0; i < index.size(); i++) {
      long words = wordsOf(i);
      if (words > regionWords / 2) {
        regions += (words + regionWords - 1) / regionWords;
      } else if (words > freeWords) {
        regions++;
        freeWords = regionWords - words;
      } else {
        freeWords -= words;
      }
    }
    return regions * regionBytes;
  }

  private long wordsOf(int object) {
    return types.get(index.type(object)).words(index.length(object));
  }
}
