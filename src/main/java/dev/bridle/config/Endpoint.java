package dev.bridle.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.text.Percent;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's address, with its login set apart so that it cannot slip into a message.
 *
 * @param address has no login, and no slash at its end
 * @param login {@code user:password}, or empty
 */
public record Endpoint(URI address, String login) {
  /**
   * People paste passwords unescaped, so unless a port comes first, it runs to the last at sign.
   */
  private static final String LOGIN = "(?:(?![^/?@:]*:\\d+[/?])([^/?:]*(?::.*)?)@)?";

  private static final Pattern PARTS =
      Pattern.compile("(?:([A-Za-z]+)://)?+" + LOGIN + "([^@?#]*)(\\?[^#]*)?(?:#.*)?");

  /** Empty unless it has one of the schemes. Without any, it has the first. */
  public static Optional<Endpoint> parse(String text, List<String> schemes) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = part(parts, 1, schemes.getFirst()).toLowerCase(Locale.ROOT);
    String rest = parts.group(3).replaceFirst("/+$", "") + part(parts, 4, "");
    try {
      var address = new URI(scheme + "://" + rest);
      boolean usable =
          schemes.contains(scheme) && address.getHost() != null && address.getPort() <= 65_535;
      return usable
          ? Optional.of(new Endpoint(address, Percent.decode(part(parts, 2, ""))))
          : Optional.empty();
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  /** The header that gives the login, if there is one. */
  public Map<String, String> headers() {
    String pair = login.contains(":") ? login : login + ":";
    return login.isEmpty()
        ? Map.of()
        : Map.of(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
  }

  /** What {@link #parse} reads back. It holds the password. */
  String written() {
    String escaped = Percent.encode(login);
    return address.toString().replaceFirst("://", login.isEmpty() ? "://" : "://" + escaped + "@");
  }

  /** Safe to show: a query may hold a token, and so may the path of a socket. */
  @Override
  public String toString() {
    String path = address.getScheme().startsWith("http") ? address.getRawPath() : "";
    return address.getScheme() + "://" + address.getRawAuthority() + path;
  }

  private static String part(Matcher parts, int group, String fallback) {
    return parts.group(group) == null ? fallback : parts.group(group);
  }
}
