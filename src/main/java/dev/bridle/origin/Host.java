package dev.bridle.origin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A name or an address, in the one spelling that all its spellings share.
 *
 * @param name lower-case ASCII with no final dot; an IPv6 address is in brackets
 * @param address null for a name. Nothing here asks a resolver
 */
public record Host(String name, @Nullable InetAddress address) {
  private static final int LONGEST_SPELLING = 1000;
  private static final int LONGEST_NAME = 253;
  private static final Pattern LABEL = Pattern.compile("[a-z0-9_-]{1,63}");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+|0x[0-9a-f]*");

  /** Java's IDNA 2003 turns these into another name than a browser's UTS 46 does. */
  private static final Pattern DISPUTED = Pattern.compile("[\u00df\u1e9e\u03c2\u200c\u200d]");

  /** Empty for what is no host, or could be taken for two. */
  public static Optional<Host> parse(String text) {
    if (text.length() > LONGEST_SPELLING) {
      return Optional.empty();
    }
    try {
      if (text.startsWith("[")) {
        return text.matches("\\[[0-9a-fA-F:.]+]")
            ? Optional.of(of(Inet6Address.ofLiteral(text)))
            : Optional.empty();
      }
      String decoded = URLDecoder.decode(text, UTF_8);
      return DISPUTED.matcher(decoded).find()
          ? Optional.empty()
          : ofAscii(IDN.toASCII(decoded).toLowerCase(Locale.ROOT));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  public static Host of(InetAddress address) {
    return new Host(
        address instanceof Inet4Address ? address.getHostAddress() : compressed(address), address);
  }

  /** Whether it is {@code domain} itself, or a name below it. */
  public boolean isWithin(String domain) {
    return address == null && (name.equals(domain) || name.endsWith("." + domain));
  }

  @Override
  public String toString() {
    return name;
  }

  private static Optional<Host> ofAscii(String spelling) {
    String name = spelling.endsWith(".") ? spelling.substring(0, spelling.length() - 1) : spelling;
    String[] labels = name.split("\\.", -1);
    for (String label : labels) {
      if (!LABEL.matcher(label).matches()) {
        return Optional.empty();
      }
    }
    if (NUMBER.matcher(labels[labels.length - 1]).matches()) {
      return ofNumbers(labels);
    }
    return name.length() > LONGEST_NAME ? Optional.empty() : Optional.of(new Host(name, null));
  }

  /** One to four numbers, each decimal, octal or hexadecimal; the last fills what is left. */
  private static Optional<Host> ofNumbers(String[] parts) {
    if (parts.length > 4) {
      return Optional.empty();
    }
    long whole = 0;
    for (int i = 0; i < parts.length; i++) {
      if (!NUMBER.matcher(parts[i]).matches()) {
        return Optional.empty();
      }
      int bits = i == parts.length - 1 ? 32 - 8 * i : 8;
      long number =
          parts[i].startsWith("0x")
              ? Long.parseLong("0" + parts[i].substring(2), 16)
              : Long.parseLong(parts[i], parts[i].startsWith("0") ? 8 : 10);
      if (number >> bits != 0) {
        return Optional.empty();
      }
      whole = (whole << bits) | number;
    }
    return Optional.of(of(Inet4Address.ofLiteral(Long.toString(whole))));
  }

  /** As RFC 5952 and browsers write it: the first of the longest runs of zeros is left out. */
  private static String compressed(InetAddress address) {
    String groups = ":" + address.getHostAddress().replaceAll("%.*", "") + ":";
    for (int zeros = 8; zeros > 1; zeros--) {
      String run = ":" + "0:".repeat(zeros);
      int at = groups.indexOf(run);
      if (at >= 0) {
        groups = groups.substring(0, at) + "::" + groups.substring(at + run.length());
        break;
      }
    }
    return "[" + groups.replaceAll("^:(?!:)|(?<!:):$", "") + "]";
  }
}
