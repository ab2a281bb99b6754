package dev.bridle.toolset.zen;

import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.server.ToolResult;
import dev.bridle.text.Concealed;
import dev.bridle.toolset.Advice;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The form of every result. */
final class Envelopes {
  private static final List<String> TEXTS =
      List.of("snapshot", "text", "html", "report", "value", "content", "title", "url", "path");

  /** What is in quotes is a page's or a caller's, and is left alone. */
  private static final Pattern REF =
      Pattern.compile("(\"(?:[^\"\\\\]|\\\\.)*+\")|(?<![^\\s(])@(\\d+)\\b");

  /** The engine's advice that names tools and arguments which are not here. */
  private static final Advice ADVICE =
      new Advice(
          Map.of(
              "Have the tab shown first.",
                  "Ask the user to look at it, or bring it to the front with zen_browser_tab_switch.",
              "The format value is for fields, and the target is not one. Use the format text.",
                  "That is not a field. Use zen_browser_get_text.",
              "timeout_ms", "timeoutMs or waitTimeoutMs",
              "the dialog tool", "zen_browser_dialog_accept or zen_browser_dialog_dismiss",
              "use a ref, label= or text=",
                  "use a ref. :has-text() and :text() are not CSS: use zen_browser_find",
              "Use fill on the list", "Use zen_browser_select on the list",
              ", or enlarge the window with session", "",
              " Use upload.", " They cannot be uploaded with these tools."));

  private Envelopes() {}

  static ToolResult success(ObjectNode data, @Nullable Image image) {
    ObjectNode response = Json.object().put("success", true).set("data", data);
    String text =
        TEXTS.stream()
            .map(data::path)
            .filter(JsonNode::isString)
            .map(JsonNode::asString)
            .findFirst()
            .orElseGet(() -> Json.text(data.has("result") ? data.path("result") : response));
    return new ToolResult(text, fields(0, response), image, true, false);
  }

  static ToolResult failure(Code code, String cause) {
    String message = worded(Concealed.mask(cause));
    ObjectNode response = Json.object().put("success", false).put("error", message);
    response.putObject("data").put("code", code.name());
    return new ToolResult(message, fields(1, response), null, true, true);
  }

  /** A sentence of the engine's, with refs and advice as they are here. */
  static String worded(String sentence) {
    return ADVICE.reword(
        REF.matcher(sentence).replaceAll(found -> found.group(1) != null ? "$1" : "@e$2"));
  }

  private static ObjectNode fields(int exitCode, ObjectNode response) {
    return Json.object()
        .put("exitCode", exitCode)
        .put("stdout", Json.text(response))
        .put("stderr", "")
        .set("response", response);
  }
}
