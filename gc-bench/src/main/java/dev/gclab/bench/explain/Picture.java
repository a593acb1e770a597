package dev.gclab.bench.explain;

import dev.gclab.heap.region.RegionState;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A heap at one moment. Addresses and sizes are in words.
 *
 * @param roots the addresses that the roots hold
 */
record Picture(List<Row> regions, List<Block> blocks, List<Long> roots) {

  /** A region, with a word such as "skipped" to stamp on it. */
  record Row(RegionState state, long used, long live, @Nullable String stamp) {}

  /** What is known about a block. */
  enum Look {
    PLAIN,
    LIVE,
    DEAD,
    FORWARDED,
    FILLER
  }

  /**
   * An object or a filler.
   *
   * @param slots the address in each slot, or {@link #NOWHERE} for null
   * @param movesTo its new address or its copy's, or {@link #NOWHERE}
   */
  record Block(
      String name,
      long address,
      long words,
      long headerWords,
      List<Long> slots,
      int age,
      Look look,
      long movesTo) {
    static final long NOWHERE = -1;

    Block as(Look newLook) {
      return as(newLook, NOWHERE);
    }

    Block as(Look newLook, long newAddress) {
      return new Block(name, address, words, headerWords, slots, age, newLook, newAddress);
    }

    boolean isWithin(long from, long count) {
      return address >= from && address < from + count;
    }
  }

  List<Block> blocks(Predicate<Block> test) {
    return blocks.stream().filter(test).toList();
  }

  List<Block> blocks(Look look) {
    return blocks(block -> block.look() == look);
  }

  /** Returns the indexes of the regions that pass {@code test}. */
  List<Integer> regions(Predicate<Row> test) {
    return IntStream.range(0, regions.size())
        .filter(i -> test.test(regions.get(i)))
        .boxed()
        .toList();
  }

  long usedWords() {
    return regions.stream().mapToLong(Row::used).sum();
  }

  Picture stamped(String stamp, IntPredicate where) {
    List<Row> rows =
        IntStream.range(0, regions.size())
            .mapToObj(
                i -> {
                  Row row = regions.get(i);
                  return where.test(i) ? new Row(row.state(), row.used(), row.live(), stamp) : row;
                })
            .toList();
    return new Picture(rows, blocks, roots);
  }
}
