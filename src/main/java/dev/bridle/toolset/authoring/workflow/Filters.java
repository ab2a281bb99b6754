package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Percent;
import dev.bridle.text.Texts;
import java.math.BigDecimal;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The filters of placeholders. A missing node stands for a name that nothing defines. */
final class Filters {
  private static final List<String> NAMES =
      List.of(
          "trim",
          "lowercase",
          "uppercase",
          "replace",
          "default",
          "split",
          "join",
          "uuid",
          "random",
          "date",
          "formatDate",
          "json",
          "urlEncode");
  private static final Pattern PAIR =
      Pattern.compile(
          "(?s)(\\s*\"(?:\\\\.|[^\"\\\\])*+\"\\s*|\\s*'(?:\\\\.|[^'\\\\])*+'\\s*|[^,]*),(.*)");
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  private static final int LONGEST_RANDOM = 128;

  private Filters() {}

  static Optional<String> problemWith(String name) {
    return NAMES.stream().anyMatch(name::equalsIgnoreCase)
        ? Optional.empty()
        : Optional.of(
            "There is no filter %s. There are: %s."
                .formatted(Texts.quote(name), String.join(", ", NAMES)));
  }

  static boolean needsNoValue(String filter) {
    return filter.matches("(?i)default|uuid|random|date|formatdate");
  }

  /** As it is put into text. */
  static String textOf(JsonNode value) {
    if (value.isFloatingPointNumber()) {
      return BigDecimal.valueOf(value.asDouble()).stripTrailingZeros().toPlainString();
    }
    return value.isString() ? value.asString() : Json.text(value);
  }

  static JsonNode apply(Placeholders.Use use, JsonNode value) {
    boolean empty = value.isMissingNode() || value.isNull() || textOf(value).isEmpty();
    String text = empty ? "" : textOf(value);
    String only = unquoted(use.arguments());
    Matcher pair = PAIR.matcher(use.arguments());
    String first = pair.matches() ? unquoted(pair.group(1)) : only;
    String second = pair.matches() ? unquoted(pair.group(2)) : "";
    String separator = use.arguments().isEmpty() ? "," : only;
    String filter = use.filter().toLowerCase(Locale.ROOT);
    if (value.isMissingNode() && !needsNoValue(filter)) {
      return value;
    }
    return switch (filter) {
      case "default" -> empty ? StringNode.valueOf(only) : value;
      case "split" ->
          Json.array()
              .addAll(
                  Stream.of(
                          separator.isEmpty()
                              ? text.split("")
                              : text.split(Pattern.quote(separator), -1))
                      .map(StringNode::valueOf)
                      .toList());
      default ->
          StringNode.valueOf(
              switch (filter) {
                case "trim" -> text.replaceAll("(?U)^\\s++|(?<!\\s)\\s++$", "");
                case "lowercase" -> text.toLowerCase(Locale.ROOT);
                case "uppercase" -> text.toUpperCase(Locale.ROOT);
                case "replace" -> first.isEmpty() ? text : text.replace(first, second);
                case "join" ->
                    value.isArray()
                        ? value
                            .valueStream()
                            .map(Filters::textOf)
                            .collect(Collectors.joining(separator))
                        : text;
                case "uuid" -> UUID.randomUUID().toString();
                case "random" -> random(only.strip());
                case "date" -> Dates.iso(Dates.read(text));
                case "formatdate" -> Dates.format(Dates.read(text), first, second);
                case "json" -> Json.text(value);
                case "urlencode" -> urlEncoded(text);
                default -> throw new IllegalArgumentException("Unchecked filter " + filter);
              });
    };
  }

  /** Spaces around an argument are dropped, unless it is quoted or is nothing but spaces. */
  private static String unquoted(String argument) {
    String text = argument.isBlank() ? argument : argument.strip();
    if (!text.matches("(?s)\".*\"|'.*'")) {
      return text;
    }
    return Pattern.compile("\\\\([nt\"'\\\\])")
        .matcher(text.substring(1, text.length() - 1))
        .replaceAll(found -> Matcher.quoteReplacement(found.group().translateEscapes()));
  }

  private static String random(String given) {
    if (!given.matches("\\d{0,9}")) {
      throw new Failure(ErrorCode.INVALID_ARGUMENT, "random takes a length.", "Write random(12).");
    }
    int length = given.isEmpty() ? 12 : Math.clamp(Integer.parseInt(given), 1, LONGEST_RANDOM);
    return new SecureRandom()
        .ints(length, 0, LETTERS.length())
        .mapToObj(at -> LETTERS.substring(at, at + 1))
        .collect(Collectors.joining());
  }

  /** As JavaScript's encodeURIComponent. */
  private static String urlEncoded(String text) {
    String encoded = Percent.encode(text);
    for (char kept : new char[] {'!', '\'', '(', ')', '~'}) {
      encoded = encoded.replace("%%%02X".formatted((int) kept), String.valueOf(kept));
    }
    return encoded;
  }
}
