package dev.bridle.origin;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a list of origins: {@code [scheme://]host[:ports]}. Without a scheme it stands for
 * both, and then, without a port, for every port.
 *
 * @param secure null for both schemes
 * @param host null for every host
 * @param below whether the names below the host are meant, and not the host itself
 */
public record OriginPattern(
    @Nullable Boolean secure, @Nullable Host host, boolean below, int lowPort, int highPort) {
  public static final int MOST_ENTRIES = 1000;

  private static final Pattern FORM =
      Pattern.compile("(?:([^:/]*+)://)?(\\[[^\\]]*+]|[^:/]*+)(?::([^/]*+))?(/.*+)?");
  private static final Pattern PORTS = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");

  /**
   * Reads one entry.
   *
   * @throws Failure {@code INVALID_ARGUMENT}, naming the entry and its fault
   */
  public static OriginPattern parse(String entry) {
    String text = entry.replaceAll("^[\\h\\v\\uFEFF]++|[\\h\\v]++$", "");
    Matcher parts = FORM.matcher(text);
    if (text.contains("@")) {
      // It may hold a password.
      throw bad("…" + text.substring(text.lastIndexOf('@')), "it has a user name");
    }
    if (!parts.matches() || (parts.group(4) != null && !parts.group(4).equals("/"))) {
      throw bad(text, "it has a path or a prefix length, and rules are about whole origins");
    }
    Boolean secure = scheme(text, parts.group(1));
    String name = parts.group(2);
    String ports = parts.group(3);
    if (ports != null && ports.contains(":")) {
      throw bad(text, "it has too many colons; an IPv6 address goes in brackets");
    }
    boolean below = name.startsWith("*.");
    Host host = name.equals("*") ? null : host(text, below ? name.substring(2) : name);
    if (below && host != null && host.address() != null) {
      throw bad(text, "an address has no names below it");
    }
    if (ports == null && secure != null) {
      return new OriginPattern(
          secure, host, below, Origin.usualPort(secure), Origin.usualPort(secure));
    }
    if (ports == null || ports.equals("*")) {
      return new OriginPattern(secure, host, below, 1, Origin.LAST_PORT);
    }
    Matcher range = PORTS.matcher(ports);
    if (!range.matches()) {
      throw bad(text, "its port is not a number, a range or *");
    }
    int low = Integer.parseInt(range.group(1));
    int high = range.group(2) == null ? low : Integer.parseInt(range.group(2));
    if (Math.min(low, high) < 1 || Math.max(low, high) > Origin.LAST_PORT) {
      throw bad(text, "ports go from 1 to 65535");
    }
    if (low > high) {
      throw bad(text, "its range of ports runs backwards");
    }
    return new OriginPattern(secure, host, below, low, high);
  }

  /** Reads entries as {@link #parse} does, and drops those that repeat another. */
  public static List<OriginPattern> parseAll(List<String> entries) {
    if (entries.size() > MOST_ENTRIES) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "A list of origins has %d entries, and may have %d."
              .formatted(entries.size(), MOST_ENTRIES),
          "Join some with a pattern, such as *.example.com.");
    }
    return entries.stream().map(OriginPattern::parse).distinct().toList();
  }

  /** As {@link #parseAll}, but every entry must be {@linkplain #isExact exact}. */
  public static List<OriginPattern> parseExact(List<String> entries) {
    List<OriginPattern> patterns = parseAll(entries);
    for (String entry : entries) {
      if (!parse(entry).isExact() || entry.contains("*")) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            Texts.quote(entry) + " is not an exact origin.",
            "Give scheme, host and port, such as http://app:3000 or http://preview:4100-4109.");
      }
    }
    return patterns;
  }

  /** The entries of a list that has commas or white space between them. */
  public static List<String> split(String list) {
    return Arrays.stream(list.split("[,\\h\\v]+", -1)).filter(entry -> !entry.isEmpty()).toList();
  }

  /** Whether it has one scheme and one host. Its ports may be a range. */
  public boolean isExact() {
    return secure != null && host != null && !below;
  }

  public boolean matches(Origin origin) {
    return covers(
        new OriginPattern(origin.secure(), origin.host(), false, origin.port(), origin.port()));
  }

  /** Whether it matches every origin that the other does. */
  public boolean covers(OriginPattern other) {
    return (secure == null || secure.equals(other.secure))
        && lowPort <= other.lowPort
        && other.highPort <= highPort
        && coversHost(other);
  }

  private boolean coversHost(OriginPattern other) {
    if (host == null || other.host == null) {
      return host == null;
    }
    return host.equals(other.host)
        ? below == other.below
        : below && other.host.isWithin(host.name());
  }

  /** Text that {@link #parse} reads back as the same pattern. */
  @Override
  public String toString() {
    String name = host == null ? "*" : (below ? "*." : "") + host;
    boolean every = lowPort == 1 && highPort == Origin.LAST_PORT;
    String ports = every ? ":*" : ":" + lowPort + (highPort > lowPort ? "-" + highPort : "");
    if (secure == null) {
      return every ? name : name + ports;
    }
    boolean usual = lowPort == highPort && lowPort == Origin.usualPort(secure);
    return (secure ? "https://" : "http://") + name + (usual ? "" : ports);
  }

  private static @Nullable Boolean scheme(String entry, @Nullable String scheme) {
    return switch (scheme == null ? "*" : scheme.toLowerCase(Locale.ROOT)) {
      case "*" -> null;
      case "http", "ws" -> false;
      case "https", "wss" -> true;
      default -> throw bad(entry, "its scheme is not http or https");
    };
  }

  private static Host host(String entry, String name) {
    return Host.parse(name)
        .orElseThrow(() ->
            bad(
                entry,
                name.contains("*")
                    ? "* stands only for a whole host, or for all that comes before a dot"
                    : name.chars().allMatch(unit -> unit < 128)
                        ? "its host is not a name or an address"
                        : "its host must be written in its xn-- form"));
  }

  private static Failure bad(String entry, String fault) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not an origin: %s.".formatted(Texts.quote(entry), fault),
        "Write it like https://example.com, http://localhost:3000-3009 or *.example.com.");
  }
}
