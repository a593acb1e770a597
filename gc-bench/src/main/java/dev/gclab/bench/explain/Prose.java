package dev.gclab.bench.explain;

import static dev.gclab.bench.cli.Text.count;

import dev.gclab.bench.explain.Picture.Block;
import java.util.List;

/** Counts and lists as a sentence has them. */
final class Prose {
  private static final int MAX_LISTED = 7;

  private Prose() {}

  static String words(long count) {
    return count(count, "word");
  }

  static String names(List<Block> blocks) {
    return list(blocks.stream().map(Block::name).toList());
  }

  static String regions(List<Integer> indexes) {
    return indexes.isEmpty()
        ? "no region"
        : (indexes.size() == 1 ? "region " : "regions ") + list(indexes);
  }

  static String list(List<?> items) {
    List<String> all = items.stream().map(Object::toString).toList();
    if (all.size() <= 1) {
      return all.isEmpty() ? "nothing" : all.get(0);
    }
    int listed = all.size() > MAX_LISTED ? MAX_LISTED - 2 : all.size() - 1;
    String last = all.size() > MAX_LISTED ? (all.size() - listed) + " more" : all.get(listed);
    return String.join(", ", all.subList(0, listed)) + " and " + last;
  }
}
