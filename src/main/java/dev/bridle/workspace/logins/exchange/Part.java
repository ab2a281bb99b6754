package dev.bridle.workspace.logins.exchange;

import dev.bridle.base.Failure;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An object in a user's JSON, and the way to it, which errors name. Null counts as absent. */
record Part(JsonNode json, String path) {
  boolean has(String field) {
    return json.hasNonNull(field);
  }

  /** A number or a boolean is taken as the browser would store it. */
  String text(String field) {
    if (!has(field) || !json.path(field).isValueNode()) {
      throw wrong(field, "text");
    }
    return json.path(field).asString();
  }

  String text(String field, String fallback) {
    return has(field) ? text(field) : fallback;
  }

  boolean flag(String field) {
    String text = text(field, "false").strip();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw wrong(field, "true or false");
    }
    return text.equalsIgnoreCase("true");
  }

  double number(String field, double fallback) {
    if (!has(field)) {
      return fallback;
    }
    String text = text(field).strip();
    if (!text.matches("-?[0-9]+(\\.[0-9]+)?([eE][+-]?[0-9]{1,2})?")) {
      throw wrong(field, "a number");
    }
    return Double.parseDouble(text);
  }

  Part part(String field) {
    return new Part(json.path(field), path + field + ".");
  }

  /** Empty if it is absent. */
  List<Part> list(String field) {
    if (has(field) && !json.path(field).isArray()) {
      throw wrong(field, "a list");
    }
    List<Part> parts = new ArrayList<>();
    for (JsonNode element : json.path(field)) {
      parts.add(new Part(element, path + field + "[" + parts.size() + "]."));
    }
    return parts;
  }

  Failure wrong(String field, String expected) {
    return LoginFile.invalid(
        "In the JSON, " + path + field + " must be " + expected + ".",
        "Correct it, or export it again.");
  }
}
