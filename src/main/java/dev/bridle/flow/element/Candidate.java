package dev.bridle.flow.element;

import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.text.Concealed;
import tools.jackson.databind.JsonNode;

/** An element of the present page, as {@code trace/recognise.js} describes it. */
record Candidate(Element element, JsonNode json) {
  String name() {
    return Concealed.mask(text("name"));
  }

  String text(String key) {
    return json.path(key).asString("");
  }

  boolean is(String key) {
    return json.path(key).asBoolean(false);
  }

  boolean lists(String key, String text) {
    return json.path(key).valueStream().anyMatch(each -> each.asString("").equalsIgnoreCase(text));
  }

  boolean isUnder(String heading) {
    return json.path("headings")
        .valueStream()
        .anyMatch(each ->
            Wording.uncounted(each.asString("")).equalsIgnoreCase(Wording.uncounted(heading)));
  }

  /** Whether the locator, as a trace would word it, leads to this one. */
  boolean answersTo(String locator) {
    return lists("marks", locator)
        || locator.equals(text("structure"))
        || locator.equals(head())
        || locator.equals("text=" + name())
        || locator.equals("label=" + name());
  }

  String head() {
    return name().isEmpty() ? text("role") : text("role") + " " + Json.quote(name());
  }
}
