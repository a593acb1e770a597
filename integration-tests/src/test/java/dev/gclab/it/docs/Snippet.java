package dev.gclab.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;

/** A block of Java on a page. {@link SnippetsTest} states the rules. */
record Snippet(Page page, FencedCodeBlock block) {
  private static final Pattern PUBLIC_CLASS =
      Pattern.compile("(?m)^public (?:final )?class (\\w+)");

  static List<Snippet> on(Page page) {
    return page.blocks("java").stream().map(block -> new Snippet(page, block)).toList();
  }

  String code() {
    return block.getLiteral();
  }

  boolean isProgram() {
    return PUBLIC_CLASS.matcher(code()).find() && code().contains("static void main(");
  }

  String className() {
    Matcher name = PUBLIC_CLASS.matcher(code());
    assertThat(name.find()).as("%s has a public class", this).isTrue();
    return name.group(1);
  }

  void checkOutput(String output) {
    expectedOutput().ifPresent(expected -> checkPrinted(output, expected, toString()));
  }

  private Optional<String> expectedOutput() {
    return block.getNext() instanceof FencedCodeBlock next && next.getInfo().equals("text")
        ? Optional.of(next.getLiteral())
        : Optional.empty();
  }

  /** Compares output with what a page shows, in which "…" stands for anything. */
  static void checkPrinted(String output, String shown, String place) {
    String pattern =
        Splitter.on('…')
            .splitToStream(shown.strip())
            .map(Pattern::quote)
            .collect(Collectors.joining(".*"));
    assertThat(output.replace("\r\n", "\n").strip())
        .withFailMessage("%s shows%n%s%nbut the output is%n%s", place, shown, output)
        .matches(Pattern.compile(pattern, Pattern.DOTALL));
  }

  @Override
  public String toString() {
    return page.placeOf(block);
  }
}
