package dev.bridle.browser.bidi;

import dev.bridle.browser.TabEvent.Logged;
import dev.bridle.browser.driver.ConsoleFormat;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Turns log entries into the text that a console would show. */
final class ConsoleText {
  private ConsoleText() {}

  static Logged of(JsonNode entry) {
    String text = entry.path("text").asString("");
    long at = entry.path("timestamp").asLong(0);
    JsonNode place = entry.path("stackTrace").path("callFrames").path(0);
    String url = place.path("url").asString("");
    String source = url.isEmpty() ? "" : url + ":" + (place.path("lineNumber").asInt(0) + 1);
    if (entry.path("type").asString("").equals("javascript")) {
      text = text.replaceFirst("^uncaught exception: ", "");
      // The browser's own complaints, about a security policy say, have no stack.
      boolean thrown = entry.has("stackTrace") || text.matches("(?s)\\w*Error: .*");
      return new Logged("error", thrown ? "Uncaught " + text : text, source, thrown, at);
    }
    List<String> values = entry.path("args").valueStream().map(RemoteValues::show).toList();
    return new Logged(
        entry.path("level").asString("info"),
        entry.path("args").findValuesAsString("type").contains("error")
            ? text
            : ConsoleFormat.join(values),
        source,
        false,
        entry.path("method").asString("log"),
        values,
        at);
  }
}
