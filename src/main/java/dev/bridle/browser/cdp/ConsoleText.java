package dev.bridle.browser.cdp;

import dev.bridle.browser.TabEvent.Logged;
import dev.bridle.browser.driver.ConsoleFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Turns console calls and exceptions into the text that DevTools would show. */
final class ConsoleText {
  private ConsoleText() {}

  static Logged ofCall(JsonNode event) {
    List<String> values = event.path("args").valueStream().map(ConsoleText::show).toList();
    String method = event.path("type").asString("log").replace("warning", "warn");
    String source = source(event.path("stackTrace").path("callFrames").path(0));
    return new Logged(
        level(event.path("type")),
        ConsoleFormat.join(values),
        source,
        false,
        method,
        values,
        timeOf(event));
  }

  static Logged ofUncaught(JsonNode event) {
    JsonNode details = event.path("exceptionDetails");
    return new Logged(
        "error", "Uncaught " + ofException(details), source(details), true, timeOf(event));
  }

  /** The browser's own remarks, less those about requests, which the network log has. */
  static Optional<Logged> ofBrowserEntry(JsonNode entry) {
    return entry.has("networkRequestId")
        ? Optional.empty()
        : Optional.of(
            new Logged(
                level(entry.path("level")),
                entry.path("text").asString(""),
                source(entry),
                false,
                timeOf(entry)));
  }

  /** What was thrown, without its stack. */
  static String ofException(JsonNode details) {
    String text =
        details.has("exception")
            ? show(details.path("exception"))
            : details.path("text").asString("");
    int stack = text.indexOf("\n    at ");
    return stack < 0 ? text : text.substring(0, stack);
  }

  private static String show(JsonNode value) {
    if (value.has("value")) {
      return value.path("value").isString()
          ? value.path("value").asString()
          : value.path("value").toString();
    }
    String subtype = value.path("subtype").asString("");
    if (value.has("preview") && (subtype.isEmpty() || subtype.equals("array"))) {
      boolean array = !subtype.isEmpty();
      var members = new StringJoiner(", ", array ? "[" : "{", array ? "]" : "}");
      for (JsonNode member : value.path("preview").path("properties")) {
        String name = array ? "" : member.path("name").asString("") + ": ";
        members.add(name + member.path("value").asString(""));
      }
      if (value.path("preview").path("overflow").asBoolean(false)) {
        members.add("…");
      }
      return members.toString();
    }
    return value.path("description").asString(value.path("type").asString(""));
  }

  private static String level(JsonNode type) {
    return switch (type.asString("")) {
      case "error", "assert" -> "error";
      case "warning" -> "warn";
      case "debug", "verbose", "trace" -> "debug";
      default -> "info";
    };
  }

  private static long timeOf(JsonNode event) {
    return (long) event.path("timestamp").asDouble(0);
  }

  private static String source(JsonNode place) {
    String url = place.path("url").asString("");
    return url.isEmpty() ? "" : url + ":" + (place.path("lineNumber").asInt(0) + 1);
  }
}
