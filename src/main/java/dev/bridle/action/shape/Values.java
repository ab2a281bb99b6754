package dev.bridle.action.shape;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Target;
import dev.bridle.text.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads one argument. Many clients send everything as text, so every type may come as text. */
final class Values {
  private Values() {}

  static Object read(Member member, Class<?> type, JsonNode given) {
    if (type == JsonNode.class) {
      return given;
    }
    if (type == List.class) {
      return list(member, given);
    }
    if (type == ObjectNode.class || type.isRecord()) {
      if (!(parsed(given) instanceof ObjectNode object)) {
        throw wrong(member, given, "an object");
      }
      return type.isRecord() ? Shape.of(type).read(object) : object;
    }
    if (given.isContainer() || given.isNull()) {
      throw wrong(member, given, "a single value");
    }
    return scalar(member, type, given);
  }

  private static Object scalar(Member member, Class<?> type, JsonNode given) {
    String text = given.asString();
    if (type == String.class) {
      return text;
    }
    if (type == Target.class) {
      return Target.ofArgument(text);
    }
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (type.isEnum()) {
      List<?> constants = Arrays.asList(type.getEnumConstants());
      for (Object constant : constants) {
        if (Member.wireName(constant).equals(word)) {
          return constant;
        }
      }
      throw wrong(
          member,
          given,
          "one of " + constants.stream().map(Member::wireName).collect(Collectors.joining(", ")));
    }
    if (type == boolean.class || type == Boolean.class) {
      return switch (word) {
        case "true", "yes", "1" -> true;
        case "false", "no", "0" -> false;
        default -> throw wrong(member, given, "true or false");
      };
    }
    return number(member, type == Double.class, given, word);
  }

  private static Object number(Member member, boolean fractions, JsonNode given, String word) {
    long least = Math.max(member.doc().min(), -1_000_000_000);
    long most = Math.min(member.doc().max(), 1_000_000_000);
    double number =
        word.matches("[+-]?\\d+(\\.\\d+)?(e[+-]?\\d+)?") ? Double.parseDouble(word) : Double.NaN;
    if (!(number >= least && number <= most) || (!fractions && number != Math.rint(number))) {
      String range = member.doc().max() == Long.MAX_VALUE ? "" : " from " + least + " to " + most;
      throw wrong(member, given, (fractions ? "a number" : "a whole number") + range);
    }
    if (fractions) {
      return number;
    }
    return (int) number;
  }

  private static List<Object> list(Member member, JsonNode given) {
    JsonNode items = parsed(given);
    if (!items.isArray() && given.isString() && member.itemType() == String.class) {
      items =
          Json.array()
              .addAll(
                  Arrays.stream(given.asString().split("[,+]"))
                      .map(JsonNodeFactory.instance::stringNode)
                      .toList());
    }
    if (!items.isArray()) {
      throw wrong(member, given, "a list");
    }
    return items.valueStream().map(item -> read(member, member.itemType(), item)).toList();
  }

  private static JsonNode parsed(JsonNode given) {
    try {
      return given.isString() ? Json.parse(given.asString()) : given;
    } catch (JacksonException _) {
      return MissingNode.getInstance();
    }
  }

  /** An object or a list may hold a password, so only a single value is repeated. */
  private static Failure wrong(Member member, JsonNode given, String expected) {
    boolean single =
        member.type() != List.class && member.type() != ObjectNode.class && given.isValueNode();
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        member.name()
            + " must be "
            + expected
            + (single ? ", not " + Texts.shorten(given.toString(), 60) : "")
            + ".",
        "Correct it and retry.");
  }
}
