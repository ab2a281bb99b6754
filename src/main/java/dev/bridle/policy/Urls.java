package dev.bridle.policy;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which addresses a caller may open, and completes those that people shorten. */
public final class Urls {
  private static final Set<String> WEB = Set.of("http", "https", "data");
  private static final Set<String> LOCAL = Set.of("file", "about", "chrome", "view-source");

  /** A colon and digits after a name are a port, not the end of a scheme. */
  private static final Pattern SCHEME =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?!\\d+(?:[/?#]|$))");

  private static final Pattern HOST =
      Pattern.compile("([^\\s/?#:.][^\\s/?#:]*|\\[[^\\]]+\\])(:\\d+)?(?=[/?#]|$)");
  private static final Pattern NEARBY =
      Pattern.compile("(?i)[^.]+|.+\\.(localhost|test|local)|[\\d.]+");

  private static final Pattern NO_HOST = Pattern.compile("(?i)https?:/*+([\\s?#:]|$)");

  private final boolean allowLocalPages;

  public Urls(boolean allowLocalPages) {
    this.allowLocalPages = allowLocalPages;
  }

  /** The address to load for what the caller gave. */
  public String check(String given) {
    // Browsers pass over these characters, so they must not hide a scheme from us.
    String url = given.replaceAll("^[\\x00-\\x20]+|[\\t\\r\\n]", "").strip();
    Matcher start = SCHEME.matcher(url);
    if (!start.lookingAt()) {
      return withScheme(url);
    }
    String scheme = start.group(1).toLowerCase(Locale.ROOT);
    if (NO_HOST.matcher(url).lookingAt()) {
      throw notAnAddress(url);
    }
    if (WEB.contains(scheme) || url.equalsIgnoreCase("about:blank")) {
      return url;
    }
    if (!LOCAL.contains(scheme)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "Bridle does not open %s: addresses.".formatted(Texts.shorten(scheme, 40)),
          "Use http, https or data.");
    }
    if (!allowLocalPages) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "%s: addresses are closed, since they reach into this machine.".formatted(scheme),
          "Serve the page over HTTP, or set policy.allow_local_pages and call as the server's owner.");
    }
    return url;
  }

  private static String withScheme(String url) {
    Matcher host = HOST.matcher(url);
    if (!host.lookingAt()) {
      throw notAnAddress(url);
    }
    return (NEARBY.matcher(host.group(1)).matches() ? "http://" : "https://") + url;
  }

  private static Failure notAnAddress(String url) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not an address.".formatted(Texts.quote(url)),
        "Give a whole one, such as https://example.com/.");
  }
}
