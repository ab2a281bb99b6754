package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads pages and elements in one format. A value is text, null, or with fields an object. */
public final class Content {
  /** The forms in which content can be read. */
  public enum Format {
    MARKDOWN,
    TEXT,
    HTML,
    VALUE
  }

  private final ObjectNode how;

  /** With {@code hidden}, an element that is not shown gives its bare text and is no obstacle. */
  public Content(
      Format format,
      @Nullable String attribute,
      boolean hidden,
      Map<String, Target.Locator> fields) {
    how =
        Json.object()
            .put("format", format.name().toLowerCase(Locale.ROOT))
            .put("attribute", attribute)
            .put("hidden", hidden);
    if (!fields.isEmpty()) {
      var list = how.putArray("fields");
      fields.forEach((name, locator) -> list.addArray().add(name).add(locator.toJson()));
    }
  }

  public JsonNode ofPage(Frame frame, Deadline deadline) {
    return withFrames(
        frame, frame.survey("read", how.deepCopy(), deadline).path("values").path(0), deadline);
  }

  /** One value for each element, in their order. */
  public List<JsonNode> of(List<Element> elements, Deadline deadline) {
    List<JsonNode> values = new ArrayList<>();
    while (values.size() < elements.size()) {
      Element first = elements.get(values.size());
      ObjectNode arguments = how.deepCopy().put("doc", first.document());
      var numbers = arguments.putArray("elements");
      elements.stream()
          .skip(values.size())
          .takeWhile(element -> element.frame().equals(first.frame()))
          .forEach(element -> numbers.add(element.number()));
      try {
        for (JsonNode value : first.frame().survey("read", arguments, deadline).path("values")) {
          values.add(withFrames(first.frame(), value, deadline));
        }
      } catch (DocumentGone _) {
        throw new Obstacle(Obstacle.Kind.NAVIGATED, "");
      } catch (Obstacle e) {
        throw e.kind() != Obstacle.Kind.VALUELESS
            ? e
            : new Failure(
                ErrorCode.INVALID_ARGUMENT,
                "The format value is for fields, and the target is not one.",
                "Use the format text.",
                e);
      }
    }
    return values;
  }

  /** The page script leaves a frame's number, between zero characters, where its content goes. */
  private JsonNode withFrames(Frame frame, JsonNode value, Deadline deadline) {
    if (!value.isString() || value.asString().indexOf('\0') < 0) {
      return value;
    }
    String[] parts = value.asString().split("\0", -1);
    var text = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      if (i % 2 == 0 || !parts[i].matches("\\d{1,9}")) {
        text.append(parts[i]);
      } else {
        text.append(
            frame
                .surveyChild(Integer.parseInt(parts[i]), "read", how.deepCopy(), deadline)
                .map(inner ->
                    withFrames(inner.frame(), inner.json().path("values").path(0), deadline)
                        .asString(""))
                .orElse("(A frame is not responding.)"));
      }
    }
    return JsonNodeFactory.instance.stringNode(text.toString().strip());
  }
}
