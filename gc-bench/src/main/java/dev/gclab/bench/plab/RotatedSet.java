package dev.gclab.bench.plab;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.plab.LogLine.JvmStart;
import dev.gclab.bench.plab.LogLine.OfPause;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Orders log files by what they hold. Their names say little, since HotSpot reuses them in a ring.
 * If every file has the time of day, that decides. Otherwise each file is followed by the one that
 * takes up where it stops, which keeps the runs of a restarted JVM apart.
 */
final class RotatedSet {
  /** A concurrent cycle and a few full collections may take GC ids between two pauses. */
  private static final long MAX_STEPS_BETWEEN_FILES = 5 * OfPause.STEPS;

  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}[+-]\\d{4}");
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ");

  private RotatedSet() {}

  static List<Path> inOrder(List<Path> named) {
    // A file that is named twice is read once.
    Set<Path> files = new TreeSet<>(comparing(Path::normalize));
    files.addAll(named);
    if (files.size() == 1) {
      return List.copyOf(files);
    }
    List<Extent> extents =
        files.parallelStream()
            .map(Extent::of)
            .sorted(comparingLong(extent -> extent.first))
            .toList();
    List<Extent> ordered =
        extents.stream().allMatch(extent -> extent.time != null || extent.isEmpty())
            ? extents.stream().sorted(comparing(Extent::timeOrLast)).toList()
            : chain(extents);
    return ordered.stream().map(extent -> extent.file).toList();
  }

  private static List<Extent> chain(List<Extent> extents) {
    Map<Extent, Extent> successors = successors(extents);
    Set<Extent> followers = new HashSet<>(successors.values());
    List<Extent> starts = new ArrayList<>(extents);
    starts.sort(comparing(followers::contains)); // A follower starts a chain only to break a ring.
    Set<Extent> ordered = new LinkedHashSet<>();
    for (Extent start : starts) {
      Extent next = start;
      while (next != null && ordered.add(next)) {
        next = successors.get(next);
      }
    }
    return List.copyOf(ordered);
  }

  /** Pairs ends with beginnings as brackets are paired, so that the closest fit wins. */
  private static Map<Extent, Extent> successors(List<Extent> extents) {
    TreeMap<Long, Deque<Extent>> unclaimed = new TreeMap<>();
    for (Extent extent : extents) {
      unclaimed.computeIfAbsent(extent.first, first -> new ArrayDeque<>()).add(extent);
    }
    Map<Extent, Extent> successors = new HashMap<>();
    for (Extent extent : extents.stream().sorted(comparingLong(e -> -e.last)).toList()) {
      Map.Entry<Long, Deque<Extent>> next = unclaimed.higherEntry(extent.last);
      if (next != null && next.getKey() <= extent.last + MAX_STEPS_BETWEEN_FILES) {
        successors.put(extent, requireNonNull(next.getValue().poll()));
        if (next.getValue().isEmpty()) {
          unclaimed.remove(next.getKey());
        }
      }
    }
    return successors;
  }

  /** Where a file begins and ends, counted in steps of pauses since the JVM started. */
  private static final class Extent {
    private static final long JVM_START = -1;
    private static final long NOWHERE = Long.MAX_VALUE - MAX_STEPS_BETWEEN_FILES;

    final Path file;
    long first = NOWHERE;
    long last = NOWHERE;
    @Nullable Instant time;

    private Extent(Path file) {
      this.file = file;
    }

    static Extent of(Path file) {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new BadInputException(
            file + " is not a regular file, which each of several logs must be; name only those.");
      }
      Extent extent = new Extent(file);
      LogFile.forEachLine(file, extent::add);
      return extent;
    }

    private void add(String text) {
      LogLine line = LineParser.parse(text);
      if (line instanceof OfPause ofPause) {
        reach(ofPause.gc() * OfPause.STEPS + ofPause.step(), text);
      } else if (line instanceof JvmStart) {
        reach(JVM_START, text);
      }
    }

    private void reach(long position, String text) {
      if (isEmpty()) {
        first = position;
        time = timeOf(text);
      }
      last = position;
    }

    boolean isEmpty() {
      return first == NOWHERE;
    }

    Instant timeOrLast() {
      return time != null ? time : Instant.MAX;
    }

    private static @Nullable Instant timeOf(String text) {
      Matcher time = TIME.matcher(text);
      try {
        return time.find() ? TIME_FORMAT.parse(time.group(), Instant::from) : null;
      } catch (DateTimeParseException e) {
        return null;
      }
    }
  }
}
