package dev.bridle.config;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of bytes, as people write them. */
final class Sizes {
  static final Type<Long> ANY =
      new Type<>(
          Type.Kind.PLAIN,
          "SIZE",
          "a size of 1KB or more, in bytes or with its unit (such as MB, MiB, GB or GiB)",
          List.of(),
          (text, _) -> read(text),
          Sizes::write);

  private Sizes() {}

  static Optional<Long> read(String text) {
    Matcher parts =
        Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,6})?)\\h*(?:([kmgt])(b|i|ib)?|b|bytes)?")
            .matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    int power = parts.group(2) == null ? 0 : "kmgt".indexOf(parts.group(2)) + 1;
    BigDecimal unit = BigDecimal.valueOf("b".equals(parts.group(3)) ? 1000 : 1024).pow(power);
    return Optional.of(new BigDecimal(parts.group(1)).multiply(unit).toBigInteger())
        .filter(bytes -> bytes.bitLength() < 62 && bytes.longValue() >= 1000)
        .map(Number::longValue);
  }

  static String write(long bytes) {
    long count = bytes;
    String unit = "";
    for (String larger : List.of("KiB", "MiB", "GiB", "TiB")) {
      if (count % 1024 == 0) {
        count /= 1024;
        unit = larger;
      }
    }
    return count + unit;
  }
}
