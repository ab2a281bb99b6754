package dev.bridle.server.http;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file that a request asks for. */
record ByteRange(long from, long length, boolean partial) {
  private static final Pattern ONE =
      Pattern.compile("(?i)bytes\\s*=\\s*([0-9]{0,18})\\s*-\\s*([0-9]{0,18})");

  /** A header that is malformed, or asks for several parts, gets the whole, as RFC 9110 allows. */
  static ByteRange of(@Nullable String header, long size) {
    var whole = new ByteRange(0, size, false);
    Matcher parts = ONE.matcher(header == null ? "" : header.strip());
    if (!parts.matches() || (parts.group(1) + parts.group(2)).isEmpty()) {
      return whole;
    }
    if (parts.group(1).isEmpty()) {
      long length = Math.min(Long.parseLong(parts.group(2)), size);
      return size == 0 ? whole : new ByteRange(size - length, length, true);
    }
    long from = Long.parseLong(parts.group(1));
    long last = parts.group(2).isEmpty() ? Long.MAX_VALUE : Long.parseLong(parts.group(2));
    return last < from ? whole : new ByteRange(from, Math.min(last, size - 1) - from + 1, true);
  }

  boolean isBeyond() {
    return partial && length <= 0;
  }
}
