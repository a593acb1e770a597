package dev.gclab.it.docs;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gclab.bench.Gclab;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every {@code ./gclab} line in a code block parses, up to its comment, pipe or redirection. */
class CommandsTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^(?:\\$ |\\w+=\\S+ )*\\./gclab (.*)");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
  private static final Pattern END = Pattern.compile("[#|&;<]|\\d?>");

  static Stream<Arguments> commands() {
    return Page.all()
        .flatMap(page -> page.nodes(FencedCodeBlock.class).stream().flatMap(b -> in(page, b)));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandParses(String place, String line) {
    String[] words =
        WORD.matcher(line)
            .results()
            .takeWhile(word -> !END.matcher(word.group()).lookingAt())
            .map(word -> word.group().replaceAll("['\"]", ""))
            .toArray(String[]::new);

    assertThatCode(() -> Gclab.commandLine().parseArgs(words))
        .as("%s: ./gclab %s", place, line)
        .doesNotThrowAnyException();
  }

  private static Stream<Arguments> in(Page page, FencedCodeBlock block) {
    return COMMAND
        .matcher(block.getLiteral().replace("\\\n", ""))
        .results()
        .map(command -> Arguments.of(page.placeOf(block), command.group(1)));
  }
}
