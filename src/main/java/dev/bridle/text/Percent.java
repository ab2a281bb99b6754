package dev.bridle.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/** Percent-encoding, as the parts of a URL have it. The JDK has only that of forms. */
public final class Percent {
  private Percent() {}

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** A plus sign is itself, and so is a percent sign that escapes nothing. */
  public static String decode(String part) {
    return URLDecoder.decode(
        part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** As in a form, where a plus sign is a space. Text with a bad escape stays as it is. */
  public static String decodeForm(String part) {
    try {
      return URLDecoder.decode(part, UTF_8);
    } catch (IllegalArgumentException _) {
      return part;
    }
  }
}
