package dev.bridle.flow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.TextFile;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A flow as it was written, in YAML or JSON, with the line of each of its parts. */
public record FlowText(Flow flow, String text, boolean isJson, Map<String, Place> places) {
  static final int MOST_KIB = 1024;

  /**
   * Where a value stands.
   *
   * @param start its first character, counted in code points; with {@code end}, 0 unless it is YAML
   *     that can be replaced by another on one line
   */
  public record Place(int line, int start, int end) {}

  /** A document that came as data, and so has no lines. */
  public static FlowText of(ObjectNode document) {
    return new FlowText(new Flow(document), "", true, Map.of());
  }

  /** Reads a file, however an editor saved it. */
  public static FlowText read(Path file) {
    return parse(textOf(file));
  }

  static String textOf(Path file) {
    return new TextFile(file, "flow file", "Give the path of a YAML or JSON flow.").read(MOST_KIB);
  }

  public static FlowText parse(String given) {
    if (given.length() > MOST_KIB * 1024) {
      throw tooLarge();
    }
    String text = given.startsWith("\uFEFF") ? given.substring(1) : given;
    var places = new Places();
    JsonNode json = asJson(text, places);
    boolean isJson = !json.isMissingNode();
    if (!isJson) {
      places = new Places();
    }
    if (!((isJson ? json : YamlReader.read(text, places)) instanceof ObjectNode document)) {
      throw invalid("This is not a flow.", "Write an object with a name and a list of steps.");
    }
    return new FlowText(new Flow(document), text, isJson, places.byPointer());
  }

  /** The line of the value at this JSON pointer, or of the nearest around it. */
  public Optional<Integer> lineOf(String pointer) {
    String at = pointer;
    while (!at.isEmpty() && !places.containsKey(at)) {
      at = at.substring(0, at.lastIndexOf('/'));
    }
    return at.isEmpty() ? Optional.empty() : Optional.ofNullable(places.get(at)).map(Place::line);
  }

  static Failure invalid(String cause, String nextStep) {
    return new Failure(ErrorCode.INVALID_ARGUMENT, cause, nextStep);
  }

  static Failure tooLarge() {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED, "A flow has " + MOST_KIB + " KiB at most.", "Split it.");
  }

  static Failure twice(String key, int line) {
    return invalid("Line %d has the key %s again.".formatted(line, Texts.quote(key)), "Keep one.");
  }

  /** Missing unless the text is JSON. What nearly is, with a comment say, is often good YAML. */
  private static JsonNode asJson(String text, Places places) {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        var place = new Place(parser.currentTokenLocation().getLineNr(), 0, 0);
        String pointer = parser.streamReadContext().pathAsPointer().toString();
        if (!places.add(pointer, place) && token == JsonToken.PROPERTY_NAME) {
          throw twice(parser.currentName(), place.line());
        }
      }
      return Json.parse(text);
    } catch (JacksonException _) {
      return Json.object().missingNode();
    }
  }
}
