package dev.gclab.heap.region;

/**
 * One worker's count of live words per region. Counting into the regions themselves would make all
 * workers fight over the same few cache lines.
 */
public final class LivenessCache {
  private final Regions regions;
  private final int[] liveWords;

  /** Creates an empty cache for one thread. */
  public LivenessCache(Regions regions) {
    this.regions = regions;
    this.liveWords = new int[regions.count()];
  }

  /** Counts {@code words} live words of objects that start in the region of {@code address}. */
  public void add(long address, long words) {
    liveWords[regions.indexOf(address)] += (int) words;
  }

  /** Adds the counts to the regions and empties the cache. Workers may flush at the same time. */
  public void flush() {
    // Only a humongous object overfills its region: the rest belongs to its continuations.
    long uncredited = 0;
    for (int index = 0; index < liveWords.length; index++) {
      uncredited += liveWords[index];
      if (uncredited != 0) {
        long words = Math.min(uncredited, regions.regionWords());
        regions.get(index).addLiveWords(words);
        uncredited -= words;
        liveWords[index] = 0;
      }
    }
  }
}
