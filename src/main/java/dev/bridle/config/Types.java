package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that settings have. */
final class Types {
  static final Type<Boolean> SWITCH =
      new Type<>(
          Kind.SWITCH,
          "BOOLEAN",
          "true or false",
          List.of(),
          (text, _) ->
              switch (lower(text)) {
                case "true", "yes", "on", "1" -> Optional.of(true);
                case "false", "no", "off", "0" -> Optional.of(false);
                default -> Optional.empty();
              },
          String::valueOf);

  static final Type<Path> PATH =
      new Type<>(Kind.PLAIN, "PATH", "a path", List.of(), Types::readPath, Path::toString);

  static final Type<String> HOST =
      new Type<>(
          Kind.PLAIN,
          "HOST",
          "a host name or IP address, with no scheme or port",
          List.of(),
          (text, _) ->
              Optional.of(lower(text).replaceAll("^\\[(.*)]$", "$1"))
                  .filter(host -> host.matches("[a-z0-9._-]+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*")),
          host -> host);

  static final Type<String> TOKEN =
      new Type<>(
          Kind.SECRET,
          "TOKEN",
          "printable ASCII characters, with no spaces",
          List.of(),
          (text, _) -> Optional.of(text).filter(token -> token.matches("[!-~]+")),
          token -> token);

  private Types() {}

  static Type<Integer> integer(int least, int most) {
    return new Type<>(
        Kind.PLAIN,
        "N",
        "a whole number from " + least + " to " + most,
        List.of(),
        (text, _) ->
            Optional.of(text)
                .filter(digits -> digits.matches("\\+?[0-9]{1,9}"))
                .map(Integer::valueOf)
                .filter(number -> number >= least && number <= most),
        String::valueOf);
  }

  static Type<Duration> duration(Duration least, Duration most) {
    return new Type<>(
        Kind.PLAIN,
        "TIME",
        "a time from " + write(least) + " to " + write(most) + ", with its unit (ms, s, m, h or d)",
        List.of(),
        (text, _) ->
            readDuration(text)
                .filter(time -> time.compareTo(least) >= 0 && time.compareTo(most) <= 0),
        Types::write);
  }

  /** A time that may also be a bare number, which then has this unit. */
  static Type<Duration> bareIn(String unit, Type<Duration> time) {
    return new Type<>(
        time.kind(),
        time.label(),
        time.allowed() + "; a bare number counts in " + unit,
        time.choices(),
        (text, base) -> time.reader().read(text.matches("[0-9.]+") ? text + unit : text, base),
        time.writer());
  }

  /** One of {@code choices}, or a key of {@code synonyms}, in any letter case. */
  static Type<String> choice(String allowed, List<String> choices, Map<String, String> synonyms) {
    return new Type<>(
        Kind.PLAIN,
        "NAME",
        allowed,
        choices,
        (text, _) ->
            Optional.of(synonyms.getOrDefault(lower(text), lower(text))).filter(choices::contains),
        choice -> choice);
  }

  /** Comma-separated items, in lower case, that each match {@code pattern}. */
  static Type<List<String>> list(String items, String pattern) {
    return new Type<>(
        Kind.LIST,
        "A,B",
        items + ", separated by commas",
        List.of(),
        (text, _) ->
            Optional.of(
                    Arrays.stream(lower(text).split(",", -1))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList())
                .filter(list -> list.stream().allMatch(item -> item.matches(pattern))),
        list -> String.join(",", list));
  }

  private static Optional<Path> readPath(String text, Path base) {
    try {
      if (text.equals("~") || text.startsWith("~/")) {
        return Optional.of(Path.of(Platform.home(System.getenv()).toString(), text.substring(1)));
      }
      return text.isEmpty() ? Optional.empty() : Optional.of(base.resolve(text).normalize());
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  private static Optional<Duration> readDuration(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Matcher parts =
        Pattern.compile("([0-9]{1,9}(?:\\.[0-9]{1,6})?)\\h*([a-z]+)").matcher(lower(text));
    if (!parts.matches()) {
      return Optional.empty();
    }
    long unit =
        switch (parts.group(2)) {
          case "ms", "millisecond", "milliseconds" -> 1;
          case "s", "sec", "secs", "second", "seconds" -> 1000;
          case "m", "min", "mins", "minute", "minutes" -> 60_000;
          case "h", "hour", "hours" -> 3_600_000;
          case "d", "day", "days" -> 86_400_000;
          default -> 0;
        };
    long millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
    return unit == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
  }

  private static String write(Duration time) {
    long millis = time.toMillis();
    if (millis == 0 || millis % 1000 != 0) {
      return millis + "ms";
    }
    if (millis % 60_000 != 0) {
      return time.toSeconds() + "s";
    }
    if (millis % 3_600_000 != 0) {
      return time.toMinutes() + "m";
    }
    return millis % 86_400_000 != 0 ? time.toHours() + "h" : time.toDays() + "d";
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
