package dev.gclab.bench.explain.watch;

import static dev.gclab.bench.explain.picture.Block.NOWHERE;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.gclab.heap.memory.Memory;
import dev.gclab.markbits.MarkBitmap;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a collector keeps beside the heap, found among its fields by their names and types. */
final class SideTables {
  private static final int MAX_DEPTH = 4;

  /** A table such as {@code lineMarks} or {@code liveWords} does not go by objects' addresses. */
  private static final String BY_OBJECT = "^(?!.*(region|line|card|block|words)).*";

  private static final Pattern MARKS =
      Pattern.compile(BY_OBJECT + "(mark|live|visited|seen|reached)");
  private static final Pattern COUNTS = Pattern.compile(BY_OBJECT + "count");
  private static final Pattern ADDRESSES = Pattern.compile("forward|newaddress");
  private static final Pattern HEADS = Pattern.compile("heads");
  private static final Pattern FREE = Pattern.compile("free");

  /** The field is read each time, since a collector may put a new table in it. */
  private record Table(Object owner, Field field) {
    @Nullable Object value() {
      try {
        return field.get(owner);
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }
  }

  private final Memory memory;
  private final Set<Object> searched = Sets.newIdentityHashSet();
  private final List<Table> marks = new ArrayList<>();
  private final List<Table> counts = new ArrayList<>();
  private final List<Table> addresses = new ArrayList<>();
  private final List<Table> heads = new ArrayList<>();
  private final List<Table> free = new ArrayList<>();
  private @Nullable MarkBitmap unnamedMarks;

  SideTables(Memory memory) {
    this.memory = memory;
  }

  /** Forgets what belonged to a single pause. */
  void reset(List<Object> drivers) {
    searched.clear();
    List.of(marks, counts, addresses, heads, free).forEach(List::clear);
    unnamedMarks = null;
    drivers.forEach(this::search);
  }

  /** Searches an object of the collector's, or a lambda that has captured some. */
  void search(Object owner) {
    search(owner, 0);
  }

  private void search(Object owner, int depth) {
    if (depth > MAX_DEPTH || !isCollectors(owner.getClass()) || !searched.add(owner)) {
      return;
    }
    for (Class<?> type = owner.getClass(); isCollectors(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!field.getType().isPrimitive() && field.trySetAccessible()) {
          Table table = new Table(owner, field);
          String name = Ascii.toLowerCase(field.getName());
          Map.of(MARKS, marks, COUNTS, counts, ADDRESSES, addresses, HEADS, heads, FREE, free)
              .forEach(
                  (pattern, tables) -> {
                    if (pattern.matcher(name).find()) {
                      tables.add(table);
                    }
                  });
          Object value = table.value();
          if (value != null) {
            search(value, depth + 1);
          }
        }
      }
    }
  }

  private static boolean isCollectors(Class<?> type) {
    String name = type.getName();
    return !type.isArray()
        && !type.isEnum()
        && !type.getModule().isNamed()
        && !name.startsWith("dev.gclab.heap.")
        && !name.startsWith("dev.gclab.markbits.")
        && !name.startsWith("dev.gclab.bench.explain.")
        && !name.startsWith("it.unimi.");
  }

  /** If no field holds the marks, the first bitmap to be used that has the heap's size does. */
  void noteUseOf(MarkBitmap bitmap) {
    if (unnamedMarks == null && bitmap.size() >= memory.size() && markTables().isEmpty()) {
      unnamedMarks = bitmap;
    }
  }

  LongPredicate marks() {
    List<LongPredicate> tables = markTables();
    return object -> tables.stream().anyMatch(table -> table.test(object));
  }

  private List<LongPredicate> markTables() {
    List<LongPredicate> tables = new ArrayList<>();
    for (Object value : marksValues()) {
      if (value instanceof MarkBitmap bitmap && bitmap.size() >= memory.size()) {
        tables.add(bitmap::isMarked);
      } else if (value instanceof Set<?> set) {
        tables.add(object -> holds(set, object));
      } else if (value instanceof BitSet bits) {
        tables.add(object -> bits.get((int) object));
      } else if (value instanceof boolean[] flags && flags.length >= memory.size()) {
        tables.add(object -> flags[(int) object]);
      }
    }
    return tables;
  }

  /** Asked for a key of the wrong type, a sorted set would throw. */
  private static boolean holds(Set<?> set, long object) {
    Object any = set.isEmpty() ? null : set.iterator().next();
    return any instanceof Long
        ? set.contains(object)
        : any instanceof Integer && set.contains((int) object);
  }

  private List<Object> marksValues() {
    return unnamedMarks == null ? values(marks) : List.of(unnamedMarks);
  }

  /** Returns the set bits of the first mark bitmap. */
  List<Long> markBits() {
    List<Long> bits = new ArrayList<>();
    long end = memory.size();
    for (Object value : marksValues()) {
      if (value instanceof MarkBitmap bitmap && bitmap.size() >= end) {
        for (long bit = bitmap.nextMarked(0, end);
            bit < end;
            bit = bitmap.nextMarked(bit + 1, end)) {
          bits.add(bit);
        }
        break;
      }
    }
    return bits;
  }

  /** Returns each object's reference count, or {@code NOWHERE} if the collector keeps none. */
  LongUnaryOperator counts() {
    return byAddress(counts, 0);
  }

  /** Returns each object's entry in a table of new addresses. */
  LongUnaryOperator newAddresses() {
    return byAddress(addresses, NOWHERE);
  }

  private LongUnaryOperator byAddress(List<Table> tables, long ifAbsent) {
    for (Object value : values(tables)) {
      if (isNumbers(value) && Array.getLength(value) >= memory.size()) {
        return object -> Array.getLong(value, (int) object);
      } else if (value instanceof Map<?, ?> map
          && !map.isEmpty()
          && map.keySet().iterator().next() instanceof Long) {
        return object -> map.get(object) instanceof Number n ? n.longValue() : ifAbsent;
      }
    }
    return object -> NOWHERE;
  }

  /** Returns the cells of each free list that has any. A list ends at what is not a filler. */
  List<List<Long>> freeLists(LongUnaryOperator fillerWords) {
    List<List<Long>> lists = new ArrayList<>();
    for (Object value : values(heads)) {
      for (int i = 0; isNumbers(value) && i < Array.getLength(value); i++) {
        Set<Long> cells = new LinkedHashSet<>();
        long cell = Array.getLong(value, i);
        while (fillerWords.applyAsLong(cell) > 0 && cells.add(cell)) {
          cell = memory.load(cell + fillerWords.applyAsLong(cell) - 1);
        }
        lists.add(List.copyOf(cells));
      }
    }
    values(free).forEach(value -> addCollections(value, fillerWords, lists));
    lists.removeIf(List::isEmpty);
    return lists;
  }

  private static void addCollections(
      @Nullable Object value, LongUnaryOperator fillerWords, List<List<Long>> lists) {
    if (value instanceof Collection<?> entries) {
      List<Long> cells = new ArrayList<>();
      for (Object entry : entries) {
        if (!(entry instanceof Number cell)) {
          addCollections(entry, fillerWords, lists);
        } else if (fillerWords.applyAsLong(cell.longValue()) > 0) {
          cells.add(cell.longValue());
        }
      }
      lists.add(cells);
    } else if (value instanceof Map<?, ?> map) {
      lists.add(cellsByAddress(map, fillerWords));
      map.values().forEach(list -> addCollections(list, fillerWords, lists));
    } else if (value instanceof Object[] bySize) {
      for (Object list : bySize) {
        addCollections(list, fillerWords, lists);
      }
    }
  }

  /** Returns the keys that are a filler's address and have its size as their value. */
  private static List<Long> cellsByAddress(Map<?, ?> map, LongUnaryOperator fillerWords) {
    List<Long> cells = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() instanceof Number cell
          && entry.getValue() instanceof Number words
          && words.longValue() > 0
          && words.longValue() == fillerWords.applyAsLong(cell.longValue())) {
        cells.add(cell.longValue());
      }
    }
    return cells;
  }

  private static boolean isNumbers(Object value) {
    return value instanceof long[]
        || value instanceof int[]
        || value instanceof short[]
        || value instanceof byte[];
  }

  private static List<Object> values(List<Table> tables) {
    return tables.stream().map(Table::value).filter(Objects::nonNull).toList();
  }
}
