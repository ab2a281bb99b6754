package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The types of the settings about HTTP callers, in which letter case matters. */
final class WebTypes {
  static final int LARGEST_SIZE = 64 << 20;

  static final Type<String> TEXT =
      new Type<>(
          Kind.PLAIN,
          "TEXT",
          "one line of text",
          List.of(),
          (text, _) -> Optional.of(text).filter(line -> line.matches("\\P{Cc}+")),
          text -> text);

  static final Type<URI> URL =
      new Type<>(
          Kind.PLAIN,
          "URL",
          "an http or https URL",
          List.of(),
          (text, _) -> readUrl(text),
          URI::toString);

  static final Type<URI> BASE_URL =
      new Type<>(
          Kind.PLAIN,
          "URL",
          "an http or https URL with no query",
          List.of(),
          (text, _) ->
              readUrl(text.replaceFirst("/+$", ""))
                  .filter(url -> url.getQuery() == null && url.getHost() != null),
          URI::toString);

  static final Type<String> PREFIX =
      new Type<>(
          Kind.PLAIN,
          "PREFIX",
          "a path such as /browser-tools, of letters, digits and ._~-",
          List.of(),
          (text, _) ->
              Optional.of(("/" + text).replaceAll("/+", "/").replaceFirst("/$", ""))
                  .filter(path -> path.matches("(/(?!\\.\\.?(/|$))[\\w.~-]+)*")),
          path -> path.isEmpty() ? "/" : path);

  static final Type<Integer> SIZE =
      new Type<>(
          Kind.PLAIN,
          "SIZE",
          "a size from 1KB to 64MiB, in bytes or with its unit (KB, KiB, MB or MiB)",
          List.of(),
          (text, _) -> Sizes.read(text).filter(bytes -> bytes <= LARGEST_SIZE).map(Long::intValue),
          bytes -> Sizes.write(bytes));

  private WebTypes() {}

  /** Items that are separated by commas or lines, and kept as they are written. */
  static Type<List<String>> exactList(String items) {
    return new Type<>(
        Kind.LIST,
        "A,B",
        items + ", separated by commas",
        List.of(),
        (text, _) -> Optional.of(items(text)),
        list -> String.join(",", list));
  }

  static List<String> items(String text) {
    return Arrays.stream(text.split("[,\r\n]", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static Optional<URI> readUrl(String text) {
    try {
      return text.matches("(?i)https?://[^/?#@]+([/?][^#]*)?") && text.matches("[!-~]+")
          ? Optional.of(new URI(text))
          : Optional.empty();
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }
}
