package dev.bridle.origin;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A scheme, a host and a port. A WebSocket counts as the HTTP that it starts with. */
public record Origin(boolean secure, Host host, int port) {
  static final int LAST_PORT = 65_535;

  private static final Pattern URL =
      Pattern.compile("(?i)[\\x00-\\x20]*+(https?|wss?):[/\\\\]*+([^/\\\\?#]*+)");
  private static final Pattern AUTHORITY =
      Pattern.compile("(\\[[^\\]]*+]|[^:]++)(?::(?:0*([0-9]{1,5}))?)?");

  /** Empty for an address with no such origin, as {@code data:} has none, or a malformed one. */
  public static Optional<Origin> of(String url) {
    Matcher start = URL.matcher(url.replace("\t", "").replace("\r", "").replace("\n", "").trim());
    if (!start.lookingAt()) {
      return Optional.empty();
    }
    String scheme = start.group(1).toLowerCase(Locale.ROOT);
    String authority = start.group(2);
    return at(
        scheme.equals("https") || scheme.equals("wss"),
        authority.substring(authority.lastIndexOf('@') + 1));
  }

  /** Reads {@code host} or {@code host:port}, with nothing before or after. */
  public static Optional<Origin> at(boolean secure, String authority) {
    Matcher parts = AUTHORITY.matcher(authority);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int port = parts.group(2) == null ? usualPort(secure) : Integer.parseInt(parts.group(2));
    return port > LAST_PORT
        ? Optional.empty()
        : Host.parse(parts.group(1)).map(host -> new Origin(secure, host, port));
  }

  static int usualPort(boolean secure) {
    return secure ? 443 : 80;
  }

  public String scheme() {
    return secure ? "https" : "http";
  }

  /** The host, and the port even if it is the usual one. */
  public String authority() {
    return host + ":" + port;
  }

  /** As a browser writes it. */
  @Override
  public String toString() {
    return scheme() + "://" + (port == usualPort(secure) ? host.name() : authority());
  }
}
