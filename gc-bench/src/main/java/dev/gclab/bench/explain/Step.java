package dev.gclab.bench.explain;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.FormatMethod;
import dev.gclab.bench.explain.Picture.Block;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One screen of the page: what to say, and what to draw. The page gets its fields as JSON. */
@JsonAutoDetect(fieldVisibility = Visibility.ANY)
final class Step {
  /** What is drawn over the regions and blocks. */
  enum Layer {
    REFERENCES,
    MARK_BITS,
    LIVENESS,
    NEW_ADDRESSES,
    /** References lead to the new addresses, where the objects are not yet. */
    ADJUSTED,
    FORWARDING
  }

  /** A PLAB, numbered from 1 in its destination. */
  record Buffer(int number, long address, long words, boolean retired, boolean doubled) {}

  /** A short name for links to this step; the first step with that name is the one meant. */
  final String id;

  final String stage;
  final String title;
  final Picture heap;
  final Set<Layer> layers = EnumSet.noneOf(Layer.class);
  final Map<String, String> facts = new LinkedHashMap<>();
  final List<Long> focus = new ArrayList<>();
  String text = "";
  List<Long> marks = List.of();
  List<Buffer> plabs = List.of();
  MarkBitsStory.@Nullable Decoding decoding;

  Step(String id, String stage, String title, Picture heap) {
    this.id = id;
    this.stage = stage;
    this.title = title;
    this.heap = heap;
  }

  /** Adds a sentence. */
  @CanIgnoreReturnValue
  @FormatMethod
  Step say(String format, Object... args) {
    text += (text.isEmpty() ? "" : " ") + String.format(format, args);
    return this;
  }

  @CanIgnoreReturnValue
  Step draw(Layer... more) {
    layers.addAll(List.of(more));
    return this;
  }

  @CanIgnoreReturnValue
  Step fact(String label, Object value) {
    facts.put(label, value.toString());
    return this;
  }

  @CanIgnoreReturnValue
  Step focusOn(List<Block> blocks) {
    blocks.forEach(block -> focus.add(block.address()));
    return this;
  }
}
