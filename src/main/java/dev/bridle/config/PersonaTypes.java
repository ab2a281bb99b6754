package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The types of the options that say what kind of visitor a browser is. */
final class PersonaTypes {
  static final Type<Double> SCALE =
      new Type<>(
          Kind.PLAIN,
          "N",
          "a number from 1 to 4",
          List.of(),
          (text, _) -> number(text, 1, 4),
          PersonaTypes::plain);

  static final Type<String> USER_AGENT =
      text(
          "TEXT",
          "up to 500 printable ASCII characters",
          text -> Optional.of(text).filter(agent -> agent.matches("[ -~]{1,500}")));

  static final Type<String> LOCALE =
      text("TAG", "a language tag, such as de or en-GB", PersonaTypes::locale);

  static final Type<String> TIME_ZONE =
      text("ZONE", "an IANA name, such as Europe/Berlin or UTC", PersonaTypes::zone);

  static final Type<Map<String, String>> POSITION =
      new Fields(
              "`{latitude, longitude, accuracy}` or `52.52,13.4`, in degrees and metres",
              PersonaTypes::coordinates,
              PersonaTypes::checkPosition)
          .as(Kind.PLAIN, "LAT,LON");

  private static final String[] COORDINATES = {"latitude", "longitude", "accuracy"};

  private PersonaTypes() {}

  private static Type<String> text(
      String label, String allowed, Function<String, Optional<String>> reader) {
    return new Type<>(
        Kind.PLAIN, label, allowed, List.of(), (text, _) -> reader.apply(text), text -> text);
  }

  /** Takes the POSIX spelling, {@code de_DE.UTF-8}, too. */
  private static Optional<String> locale(String text) {
    return Optional.of(text.replaceFirst("(?i)\\.utf-?8$", "").replace('_', '-'))
        .filter(tag -> tag.matches("(?i)[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\\d{3})?"))
        .map(Locale::forLanguageTag)
        .filter(locale ->
            locale.getLanguage().length() == 3
                || List.of(Locale.getISOLanguages()).contains(locale.getLanguage()))
        .map(Locale::toLanguageTag);
  }

  private static Optional<String> zone(String text) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(zone -> zone.equalsIgnoreCase(text.replace(' ', '_')))
        .filter(zone -> !zone.startsWith("SystemV/"))
        .findAny();
  }

  private static Map<String, String> coordinates(String text) {
    String[] numbers = text.split("\\s*[,\\s]\\s*", -1);
    if (numbers.length > COORDINATES.length) {
      throw new Flaw("it has more than three numbers");
    }
    Map<String, String> parts = new LinkedHashMap<>();
    for (int i = 0; i < numbers.length; i++) {
      parts.put(COORDINATES[i], numbers[i]);
    }
    return parts;
  }

  private static Map<String, String> checkPosition(Map<String, String> given) {
    Map<String, String> parts = Fields.named(given, COORDINATES);
    parts.putIfAbsent("accuracy", "10");
    require(parts, "latitude", -90, 90);
    require(parts, "longitude", -180, 180);
    require(parts, "accuracy", 0, 1_000_000);
    return parts;
  }

  private static void require(Map<String, String> parts, String name, int least, int most) {
    double number =
        number(parts.getOrDefault(name, "").strip(), least, most)
            .orElseThrow(
                () -> new Flaw("its %s is not from %d to %d".formatted(name, least, most)));
    parts.put(name, plain(number));
  }

  private static Optional<Double> number(String text, int least, int most) {
    return Optional.of(text)
        .filter(digits -> digits.matches("[+-]?\\d{1,9}(\\.\\d{1,20})?([eE]-?\\d)?"))
        .map(Double::valueOf)
        .filter(number -> number >= least && number <= most);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
