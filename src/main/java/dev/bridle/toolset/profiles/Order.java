package dev.bridle.toolset.profiles;

import static dev.bridle.action.Arguments.require;

import dev.bridle.base.Json;
import dev.bridle.config.Settings;
import dev.bridle.model.Model;
import dev.bridle.page.input.Chord;
import dev.bridle.profile.SessionConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One operation on a session, with its fields checked.
 *
 * @param type an action's, or pdf
 */
record Order(String type, ObjectNode fields, Purpose purpose) {
  /** What a step has for its own work, once its element is there. */
  static final Duration TIME_TO_ACT = Duration.ofSeconds(30);

  private static final Set<String> AIMED = Set.of("click", "hover", "type", "press", "extract");
  private static final Pattern BREAK = Pattern.compile("[\\s\"]");
  private static final Pattern REF = Pattern.compile("\\[?(?:ref=)?@?e?(\\d{1,9})]?");

  /** What the caller gets, and what is kept. */
  enum Purpose {
    /** The result has the page's snapshot. */
    ACTION,
    /** The result has only what was asked for. */
    ROUTE,
    /** A picture that is no use of the session, and leaves no trace. */
    PREVIEW
  }

  /** What the actions route was sent. */
  static Order ofAction(ObjectNode body) {
    String type = body.path("type").stringValue("");
    require(
        Bodies.ACTIONS.contains(type),
        "type must be one of " + String.join(", ", Bodies.ACTIONS) + ".",
        "");
    return of(type, body.deepCopy().without("type"), Purpose.ACTION);
  }

  static Order of(String type, ObjectNode fields, Purpose purpose) {
    var order = new Order(type, Bodies.checked(type, fields.deepCopy().removeNulls()), purpose);
    boolean aimed = order.text("ref") != null || order.text("selector") != null;
    require(aimed || !AIMED.contains(type), "selector or ref is missing.", "Give one, or both.");
    require(
        order.text("selector") != null || order.ref().isPresent() || !aimed,
        "ref must be from a snapshot, such as e4.",
        "");
    require(
        !type.equals("goto")
            || fields
                .path("url")
                .asString("")
                .matches("(?s)\\s*[a-zA-Z][a-zA-Z0-9+.-]*:(?!\\d+(/|$)).+"),
        "url must have a scheme.",
        "Write it like https://example.com/.");
    require(
        !type.equals("wait") || aimed || order.fields.has("ms"),
        "ms or selector is missing.",
        "Give one.");
    require(
        !type.equals("scroll") || aimed || order.fields.has("x") || order.fields.has("y"),
        "selector, ref, x or y is missing.",
        "Give a target, or a distance.");
    require(
        !order.wantsAttribute() || order.text("attribute") != null,
        "attribute is missing.",
        "Name the one to extract.");
    if (type.equals("press")) {
      Chord.parse(fields.path("key").asString(""));
    }
    return order;
  }

  static Order fromJson(JsonNode json) {
    return new Order(
        json.path("type").asString(),
        (ObjectNode) json.path("fields"),
        Purpose.valueOf(json.path("purpose").asString()));
  }

  ObjectNode toJson() {
    return Json.object().put("type", type).set("fields", fields).put("purpose", purpose.name());
  }

  /** Null if it is absent or blank, as clients send what they mean to leave out. */
  @Nullable String text(String name) {
    String text = fields.path(name).asString("").strip();
    return text.isEmpty() ? null : text;
  }

  /** As a browser would escape it, so that an event can tell where it ends within a message. */
  String url() {
    return BREAK
        .matcher(fields.path("url").asString("").strip().replaceAll("[\t\n\r]", ""))
        .replaceAll(each -> "%%%02X".formatted(each.group().codePointAt(0)));
  }

  boolean is(String name) {
    return fields.path(name).asBoolean(false);
  }

  boolean wantsAttribute() {
    return fields.path("mode").asString("").startsWith("attr");
  }

  /** As a target of the engine's. */
  Optional<String> ref() {
    return Optional.ofNullable(text("ref"))
        .map(REF::matcher)
        .filter(Matcher::matches)
        .map(ref -> "@" + ref.group(1));
  }

  /** As a target of the engine's: the first match, unless all are wanted. */
  Optional<String> selector() {
    return Optional.ofNullable(text("selector"))
        .map(selector ->
            (is("multiple") ? "" : "first ")
                + (selector.matches("(?s)(text|xpath|css)=.+") ? "" : "css=")
                + selector);
  }

  /** How long the page or the element is waited for. */
  Duration patience(SessionConfig config) {
    return fields.has("timeout")
        ? Duration.ofMillis(fields.path("timeout").asLong())
        : type.equals("goto") ? config.navigationTime() : config.actionTime();
  }

  boolean asksModel() {
    return text("instruction") != null || fields.has("schema");
  }

  /** The most that its own step may take. */
  Duration time(SessionConfig config, Settings settings) {
    return patience(config)
        .plus(TIME_TO_ACT)
        .plusMillis(fields.path("ms").asLong(0))
        .plusMillis(fields.path("delay").asLong(0) * fields.path("text").asString("").length())
        .plus(asksModel() ? Model.longestTimeout(settings) : Duration.ZERO);
  }
}
