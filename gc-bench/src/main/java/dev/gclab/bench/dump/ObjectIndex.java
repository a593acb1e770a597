package dev.gclab.bench.dump;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** A dump's objects in the order of their ids, each with its type's number and its length. */
final class ObjectIndex {
  /** Java heap for each object: the index, and then the loader's reference to the object. */
  static final int BYTES_PER_OBJECT = 26;

  private static final int OBJECTS_PER_BUCKET = 4;

  private final long[] ids;
  private final long[] descriptions;

  /** Ids are addresses, so their high bits tell roughly where in the order they stand. */
  private final int[] bucketStarts;

  private final long lowestId;
  private final int bucketShift;

  /** Takes over the arrays, which are in the order of the file, and sorts them. */
  ObjectIndex(long[] ids, long[] descriptions) {
    LongArrays.parallelRadixSort(ids, descriptions);
    this.ids = ids;
    this.descriptions = descriptions;
    this.lowestId = ids.length == 0 ? 0 : ids[0];

    long span = ids.length == 0 ? 0 : ids[ids.length - 1] - lowestId;
    long bucketSpan = Long.divideUnsigned(span, ids.length / OBJECTS_PER_BUCKET + 4);
    this.bucketShift = Long.SIZE - Long.numberOfLeadingZeros(bucketSpan);
    this.bucketStarts = new int[(int) (span >>> bucketShift) + 2];
    for (long id : ids) {
      bucketStarts[(int) bucketOf(id) + 1]++;
    }
    Arrays.parallelPrefix(bucketStarts, Integer::sum);
  }

  static long describe(int type, int length) {
    return ((long) type << Integer.SIZE) | length;
  }

  int size() {
    return ids.length;
  }

  long id(int index) {
    return ids[index];
  }

  int type(int index) {
    return (int) (descriptions[index] >>> Integer.SIZE);
  }

  int length(int index) {
    return (int) descriptions[index];
  }

  /** Returns the place of the object with this id, or a negative number if there is none. */
  int indexOf(long id) {
    long bucket = bucketOf(id);
    if (bucket < 0 || bucket >= bucketStarts.length - 1) {
      return -1;
    }
    return Arrays.binarySearch(ids, bucketStarts[(int) bucket], bucketStarts[(int) bucket + 1], id);
  }

  private long bucketOf(long id) {
    return (id - lowestId) >>> bucketShift;
  }
}
