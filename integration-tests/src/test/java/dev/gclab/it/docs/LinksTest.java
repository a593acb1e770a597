package dev.gclab.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every relative link, image and anchor leads to something in the repository. */
class LinksTest {
  @ParameterizedTest
  @MethodSource("dev.gclab.it.docs.Page#all")
  void linksLeadSomewhere(Page page) {
    attributes(page, "href|src")
        .map(URI::create)
        .filter(link -> !link.isAbsolute())
        .forEach(link -> check(page, link));
  }

  private static void check(Page page, URI link) {
    Path target =
        link.getPath().isEmpty()
            ? page.file()
            : page.file().resolveSibling(link.getPath()).normalize();
    assertThat(target).as("%s links to %s", page, link).exists().startsWithRaw(Page.ROOT);

    if (link.getFragment() != null) {
      assertThat(target)
          .as("%s links to %s, but only headings stay put", page, link)
          .hasExtension("md");
      assertThat(attributes(Page.read(target), "id"))
          .as("%s links to %s", page, link)
          .contains(link.getFragment());
    }
  }

  /** Looks at the rendered page, so that links written as HTML count too. */
  private static Stream<String> attributes(Page page, String names) {
    HtmlRenderer renderer =
        HtmlRenderer.builder()
            .extensions(List.of(HeadingAnchorExtension.create()))
            .percentEncodeUrls(true)
            .build();
    return Pattern.compile("\\s(?:" + names + ")=\"([^\"]*)\"")
        .matcher(renderer.render(page.document()))
        .results()
        .map(attribute -> attribute.group(1));
  }
}
