package dev.bridle.workspace.logins.exchange;

import java.net.IDN;
import java.util.Locale;
import java.util.Optional;

/** What both formats say of a cookie, as the tools that write them do. */
final class CookieFields {
  /** In the year 5138. Larger numbers are in smaller units. */
  private static final double LATEST_SECOND = 1e11;

  private static final double LATEST_MILLISECOND = 1e14;

  /** Chrome's own database counts microseconds from 1601, and some tools copy its numbers. */
  private static final double CHROME_EPOCH = 11_644_473_600.0;

  private CookieFields() {}

  /** In seconds since 1970, or -1 for the session. */
  static double expiry(double given) {
    if (given <= 0) {
      return -1;
    }
    if (given < LATEST_SECOND) {
      return given;
    }
    if (given < LATEST_MILLISECOND) {
      return given / 1000;
    }
    double seconds = given / 1e6;
    return Math.min(seconds > CHROME_EPOCH ? seconds - CHROME_EPOCH : seconds, LATEST_SECOND);
  }

  /** With a dot if subdomains get it too. Empty if it is no host. wget adds a port. */
  static Optional<String> domain(String given, boolean subdomains) {
    String host = given.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\.", "");
    if (host.matches("\\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*]?")) {
      return Optional.of(host.startsWith("[") ? host : "[" + host + "]");
    }
    try {
      return Optional.of(IDN.toASCII(host.replaceFirst(":[0-9]{1,5}$", "")))
          .filter(name -> name.matches("[a-z0-9_-][a-z0-9._-]*"))
          .map(name -> subdomains && !name.matches("[0-9.]+") ? "." + name : name);
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
