package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A control that a person could change, as it was just before it was. */
public record Field(Element element, String name, Kind kind, JsonNode facts) {
  /** How a field takes a value. */
  public enum Kind {
    TEXT,
    /** Text, with a list of suggestions to pick from. */
    SUGGESTING,
    SELECT,
    /** A list that the page draws itself. */
    CHOICE,
    CHECK,
    /** A date, colour or range. */
    PICKED,
    /** An ARIA slider or spin button. */
    STEPPED
  }

  /** The field that an element is or stands for. Throws an {@link Obstacle} if there is none. */
  static Field of(Element element, Deadline deadline) {
    return inspect(element, false, deadline);
  }

  /** As {@link #of}; and a field of text gets the focus, with all its text selected. */
  static Field toReplace(Element element, Deadline deadline) {
    return inspect(element, true, deadline);
  }

  private static Field inspect(Element element, boolean select, Deadline deadline) {
    requireFramesUsable(element, deadline);
    JsonNode facts = element.call("inspect", Json.object().put("select", select), deadline);
    Element field = element.sibling(facts.path("field"));
    Kind kind = Kind.valueOf(facts.path("kind").asString().toUpperCase(Locale.ROOT));
    return new Field(field, field.named(facts.path("head").asString()), kind, facts);
  }

  /** Keys, unlike the pointer, reach a frame that is hidden or behind a modal. */
  static void requireFramesUsable(Element element, Deadline deadline) {
    element.frame().owners().forEach(owner -> owner.call("requireUsable", deadline));
  }

  String before() {
    return facts.path("content").asString("");
  }

  /** What the page says of it, or of the field drawn in its place. Ends the guard on typing. */
  Reading read(Deadline deadline) {
    return new Reading(ask(element, "content", Json.object(), deadline).orElseGet(Json::object));
  }

  /** A field as it is after input. */
  record Reading(JsonNode answer) {
    /** Empty if nothing can be told. */
    Optional<String> held() {
      JsonNode held = answer.path(answer.has("content") ? "content" : "successor");
      return held.isString() ? Optional.of(held.asString()) : Optional.empty();
    }

    /** What it holds, if it has not been drawn anew. */
    Optional<String> own() {
      return held().filter(_ -> answer.has("content"));
    }

    boolean focused() {
      return answer.path("focused").asBoolean();
    }

    /** It has had its share and passed the focus on, as the boxes of a code do. */
    boolean passedOn() {
      return answer.path("passedOn").asBoolean();
    }

    /** Input was about to go elsewhere, and was stopped. */
    boolean strayed() {
      return answer.path("strayed").asBoolean();
    }

    /** The focus went to another frame before any input came. */
    boolean escaped() {
      return answer.path("escaped").asBoolean();
    }
  }

  /** What the page says of it now, unless it has gone or the page cannot be asked. */
  Optional<JsonNode> now(Deadline deadline) {
    return ask(element, "content", Json.object(), deadline).filter(answer -> answer.has("content"));
  }

  /**
   * What each holds, or what the field holds that the page has drawn in its place. Those of which
   * nothing can be told are left out.
   */
  static Map<Element, String> outcomes(List<Element> fields, Deadline deadline) {
    Map<Element, String> outcomes = new HashMap<>();
    for (List<Element> together :
        fields.stream().collect(Collectors.groupingBy(Element::document)).values()) {
      ObjectNode arguments = Json.object();
      together.stream().map(Element::number).forEach(arguments.putArray("elements")::add);
      JsonNode all =
          ask(together.getFirst(), "contents", arguments, deadline)
              .orElseGet(Json::object)
              .path("all");
      for (int i = 0; i < all.size(); i++) {
        Element field = together.get(i);
        new Reading(all.path(i)).held().ifPresent(held -> outcomes.put(field, held));
      }
    }
    return outcomes;
  }

  private static Optional<JsonNode> ask(
      Element element, String method, ObjectNode arguments, Deadline deadline) {
    Tab tab = element.frame().tab();
    try {
      return tab.isGone() || tab.loads().destination().isPresent()
          ? Optional.empty()
          : Optional.of(element.call(method, arguments, deadline));
    } catch (Obstacle | DialogOpen _) {
      return Optional.empty();
    }
  }

  Optional<String> content(Deadline deadline) {
    return now(deadline).map(answer -> answer.path("content").asString(""));
  }

  boolean isSecret() {
    return facts.path("secret").asBoolean();
  }

  boolean holdsStoredSecret() {
    return facts.path("stored").asBoolean(false);
  }

  /** A value of this field, as a reply may show it. */
  String show(String value) {
    if (isGivenStoredSecret()) {
      return "another form of the secret";
    }
    return isSecret() ? Texts.count(value.length(), "character") : Texts.quote(value);
  }

  boolean isGivenStoredSecret() {
    return facts.path("given").asBoolean(false);
  }

  Failure notApplied(String held, String wanted, String nextStep) {
    return new Failure(
        ErrorCode.NOT_APPLIED,
        isGivenStoredSecret()
            ? name + " did not keep the whole secret."
            : "%s came to hold %s, not %s.".formatted(name, show(held), show(wanted)),
        nextStep);
  }
}
