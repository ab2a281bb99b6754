package dev.bridle.action.shape;

import dev.bridle.base.Json;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Flat JSON Schemas of records: no references, and no alternatives. */
public final class Schemas {
  /** Whom a schema is for. */
  public enum Detail {
    /** Arguments, with all that is known of them. */
    FULL,
    /** Arguments, in the fewest tokens. */
    BRIEF,
    RESULT
  }

  private Schemas() {}

  /** One object with the members of {@code own}, and those of {@code shared} that are wanted. */
  public static ObjectNode of(
      Shape<?> own, Shape<?> shared, Predicate<String> wanted, Detail detail) {
    ObjectNode schema = Json.object();
    describeMembers(schema, own, _ -> true, detail);
    describeMembers(schema, shared, wanted, detail);
    return schema;
  }

  private static void describeMembers(
      ObjectNode schema, Shape<?> shape, Predicate<String> wanted, Detail detail) {
    ObjectNode properties = schema.put("type", "object").withObjectProperty("properties");
    for (Member member : shape.members()) {
      if (wanted.test(member.name()) && (detail != Detail.BRIEF || member.doc().listed())) {
        describe(properties.putObject(member.name()), member, detail);
        if (member.isRequired()) {
          schema.withArrayProperty("required").add(member.name());
        }
      }
    }
  }

  private static void describe(ObjectNode schema, Member member, Detail detail) {
    describeType(schema, member.type(), detail);
    if (member.type() == List.class) {
      describeType(schema.putObject("items"), member.itemType(), detail);
    }
    Doc doc = member.doc();
    String description = detail == Detail.BRIEF ? doc.hint() : doc.value();
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    if (detail != Detail.FULL) {
      return;
    }
    if (!doc.fallback().isEmpty() && member.type().isEnum()) {
      schema.put("default", doc.fallback());
    } else if (!doc.fallback().isEmpty()) {
      schema.set("default", Json.parse(doc.fallback()));
    }
    if (doc.max() != Long.MAX_VALUE) {
      schema.put("minimum", doc.min()).put("maximum", doc.max());
    }
  }

  private static void describeType(ObjectNode schema, Class<?> type, Detail detail) {
    if (type.isRecord()) {
      describeMembers(schema, Shape.of(type), _ -> true, detail);
    } else if (type != JsonNode.class || detail != Detail.RESULT) {
      // An argument of any type is offered as text, which every client can send.
      schema.put("type", typeName(type));
    }
    if (type.isEnum()) {
      var values = schema.putArray("enum");
      for (Object constant : type.getEnumConstants()) {
        values.add(Member.wireName(constant));
      }
    }
  }

  private static String typeName(Class<?> type) {
    if (type == boolean.class || type == Boolean.class) {
      return "boolean";
    }
    if (type == int.class || type == Integer.class || type == long.class) {
      return "integer";
    }
    return type == Double.class
        ? "number"
        : type == List.class ? "array" : type == ObjectNode.class ? "object" : "string";
  }
}
