package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates as JavaScript's Date and Intl.DateTimeFormat do. */
final class Dates {
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final Pattern OPTION =
      Pattern.compile("(\\w+)[\"']?\\s*[:=]\\s*[\"']?([\\w/+:-]+)");

  /** For an option and its value, the letters of a pattern. */
  private static final Map<String, Map<String, String>> LETTERS =
      Map.of(
          "weekday", Map.of("short", "EEE", "long", "EEEE", "narrow", "EEEEE"),
          "year", Map.of("numeric", "y", "2-digit", "yy"),
          "month",
              Map.of(
                  "numeric", "M", "2-digit", "MM", "short", "MMM", "long", "MMMM", "narrow",
                  "MMMMM"),
          "day", Map.of("numeric", "d", "2-digit", "dd"),
          "hour", Map.of("numeric", "h", "2-digit", "hh"),
          "minute", Map.of("numeric", "m", "2-digit", "m"),
          "second", Map.of("numeric", "s", "2-digit", "s"));

  private static final List<String> OTHER_OPTIONS =
      List.of("dateStyle", "timeStyle", "timeZone", "hour12");

  private Dates() {}

  /** Now, if the text is empty. A date alone is in UTC, and a time with no offset is local. */
  static Instant read(String given) {
    String text = given.strip();
    List<Function<String, Instant>> readers = new ArrayList<>();
    readers.add(it ->
        it.matches("-?\\d{1,15}")
            ? Instant.ofEpochMilli(Long.parseLong(it))
            : OffsetDateTime.parse(it).toInstant());
    readers.add(it -> LocalDate.parse(it).atStartOfDay(ZoneOffset.UTC).toInstant());
    readers.add(
        it -> LocalDateTime.parse(it.replace(' ', 'T')).atZone(ZoneId.systemDefault()).toInstant());
    readers.add(it -> Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(it)));
    for (String pattern :
        List.of(
            "MMMM d[,] uuuu",
            "MMM d[,] uuuu",
            "d MMMM uuuu",
            "d MMM uuuu",
            "M/d/uuuu",
            "uuuu/M/d")) {
      readers.add(it ->
          LocalDate.parse(it, DateTimeFormatter.ofPattern(pattern, Locale.US))
              .atStartOfDay(ZoneId.systemDefault())
              .toInstant());
    }
    for (Function<String, Instant> reader : readers) {
      try {
        return text.isEmpty() ? Instant.now() : reader.apply(text);
      } catch (DateTimeException _) {
        // Try the next form.
      }
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        Texts.quote(text) + " is not a date.",
        "Give one such as 2031-04-05 or 2031-04-05T06:07:08Z.");
  }

  static String iso(Instant instant) {
    return ISO.format(instant);
  }

  /** {@code written} holds options of Intl.DateTimeFormat, as JSON or more loosely. */
  static String format(Instant instant, String language, String written) {
    Map<String, String> options = new HashMap<>();
    OPTION.matcher(written).results().forEach(found -> options.put(found.group(1), found.group(2)));
    options.forEach((name, value) -> {
      if (!OTHER_OPTIONS.contains(name)
          && !LETTERS.getOrDefault(name, Map.of()).containsKey(value)) {
        throw unusable(name + " " + value, null);
      }
    });
    Locale locale = Locale.forLanguageTag(language.isBlank() ? "en-US" : language.strip());
    try {
      ZoneId zone =
          options.containsKey("timeZone")
              ? ZoneId.of(options.get("timeZone"))
              : ZoneId.systemDefault();
      return DateTimeFormatter.ofPattern(pattern(options, locale), locale)
          .format(instant.atZone(zone))
          .replace('\u202f', ' ');
    } catch (DateTimeException | IllegalArgumentException e) {
      throw unusable(written, e);
    }
  }

  private static String pattern(Map<String, String> options, Locale locale) {
    FormatStyle dateStyle = style(options.get("dateStyle"));
    FormatStyle timeStyle = style(options.get("timeStyle"));
    if (dateStyle != null || timeStyle != null) {
      return DateTimeFormatterBuilder.getLocalizedDateTimePattern(
          dateStyle, timeStyle, IsoChronology.INSTANCE, locale);
    }
    UnaryOperator<String> letters =
        name ->
            Objects.requireNonNull(LETTERS.get(name))
                .getOrDefault(options.getOrDefault(name, ""), "");
    String month = letters.apply("month");
    String weekday = letters.apply("weekday");
    String year = letters.apply("year");
    String day = letters.apply("day");
    String hour =
        !options.containsKey("hour")
            ? ""
            : !options.containsKey("hour12")
                ? "j"
                : options.get("hour12").equals("true") ? "h" : "H";
    String time = hour + letters.apply("minute") + letters.apply("second");
    // Locales list few widths of each field, so the nearest is looked up and then widened.
    String rest = (weekday.isEmpty() ? "" : "E") + (day.isEmpty() ? "" : "d");
    String start = year.isEmpty() ? "" : "y";
    String date = start + (month.length() > 2 ? "MMM" : month.isEmpty() ? "" : "M") + rest;
    String pattern;
    try {
      pattern = skeleton((month.length() == 4 ? start + month + rest : date) + time, locale);
    } catch (IllegalArgumentException _) {
      pattern = skeleton(date + time, locale);
    }
    Map<Character, String> widths =
        Map.of(
            'y',
            year,
            'M',
            month,
            'L',
            month.replace('M', 'L'),
            'E',
            weekday,
            'c',
            weekday,
            'd',
            day,
            'h',
            letters.apply("hour"),
            'H',
            letters.apply("hour").replace('h', 'H'));
    return Pattern.compile("'[^']*'|([a-zA-Z])\\1*")
        .matcher(pattern)
        .replaceAll(field -> {
          String wanted = widths.getOrDefault(field.group().charAt(0), "");
          // A month that the locale writes as a number, with a sign after it, stays one.
          boolean numeric = field.group().matches("[ML]{1,2}") && wanted.length() > 2;
          return Matcher.quoteReplacement(wanted.length() > 1 && !numeric ? wanted : field.group());
        });
  }

  private static String skeleton(String fields, Locale locale) {
    return DateTimeFormatterBuilder.getLocalizedDateTimePattern(
        fields.isEmpty() ? "yMd" : fields, IsoChronology.INSTANCE, locale);
  }

  private static @Nullable FormatStyle style(@Nullable String name) {
    return name == null ? null : FormatStyle.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static Failure unusable(String options, @Nullable Exception cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "formatDate cannot use " + Texts.quote(options) + ".",
        "Give dateStyle and timeStyle, or weekday, year, month, day, hour, minute, second and hour12; and timeZone.",
        cause);
  }
}
