package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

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
    JsonNode facts = element.call("inspect", deadline);
    requireFramesUsable(element, deadline);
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

  /** What the page says of it now, unless it has gone or the page cannot be asked. */
  Optional<JsonNode> now(Deadline deadline) {
    return ask(deadline).filter(answer -> answer.has("content"));
  }

  /** What it holds, or what the field holds that the page has drawn in its place. */
  Optional<String> outcome(Deadline deadline) {
    return ask(deadline)
        .map(answer -> answer.path(answer.has("content") ? "content" : "successor"))
        .filter(JsonNode::isString)
        .map(JsonNode::asString);
  }

  private Optional<JsonNode> ask(Deadline deadline) {
    Tab tab = element.frame().tab();
    try {
      return tab.isGone() || tab.loads().destination().isPresent()
          ? Optional.empty()
          : Optional.of(element.call("content", deadline));
    } catch (Obstacle | DialogOpen _) {
      return Optional.empty();
    }
  }

  Optional<String> content(Deadline deadline) {
    return now(deadline).map(answer -> answer.path("content").asString(""));
  }

  /** A value of this field, as a reply may show it. */
  String show(String value) {
    return facts.path("secret").asBoolean()
        ? Texts.count(value.length(), "character")
        : Texts.quote(value);
  }

  Failure notApplied(String held, String wanted, String nextStep) {
    return new Failure(
        ErrorCode.NOT_APPLIED,
        "%s came to hold %s, not %s.".formatted(name, show(held), show(wanted)),
        nextStep);
  }
}
