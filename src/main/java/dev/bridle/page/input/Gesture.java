package dev.bridle.page.input;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * One thing that a person did to a picture of a tab. A point is a share of the picture's width and
 * height, from 0 to 1, since the picture may be shown at any size.
 */
public sealed interface Gesture {
  /** The most characters that can be pasted at once. */
  int LONGEST_TEXT = 100_000;

  record Move(Point at) implements Gesture {}

  /** {@code down} is false for the release. */
  record Push(Point at, boolean down, Pointer.Stroke stroke) implements Gesture {}

  record Wheel(Point at, double right, double down) implements Gesture {}

  record Key(Chord chord) implements Gesture {}

  record Text(String text) implements Gesture {}

  record Answer(boolean accept, String text) implements Gesture {}

  record Back() implements Gesture {}

  record Reload() implements Gesture {}

  record Switch(String tab) implements Gesture {}

  /** No message quotes what was sent, which may be a password. */
  static Gesture fromJson(JsonNode json) {
    String type = json.path("type").asString("");
    return switch (type) {
      case "move" -> new Move(point(json));
      case "down", "up" -> new Push(point(json), type.equals("down"), stroke(json));
      case "wheel" -> new Wheel(point(json), pixels(json.path("right")), pixels(json.path("down")));
      case "key" -> new Key(chord(json));
      case "text" -> new Text(text(json));
      case "answer" -> new Answer(json.path("accept").asBoolean(false), text(json));
      case "back" -> new Back();
      case "reload" -> new Reload();
      case "switch" -> new Switch(json.path("tab").asString(""));
      default ->
          throw malformed(
              "Its type must be move, down, up, wheel, key, text, answer, back, reload or switch.");
    };
  }

  private static Point point(JsonNode json) {
    if (!json.path("x").isNumber() || !json.path("y").isNumber()) {
      throw malformed("Give x and y, from 0 to 1.");
    }
    return new Point(
        Math.clamp(json.path("x").asDouble(0), 0, 1), Math.clamp(json.path("y").asDouble(0), 0, 1));
  }

  private static double pixels(JsonNode amount) {
    return amount.isNumber() ? Math.clamp(amount.asDouble(0), -10_000, 10_000) : 0;
  }

  private static Pointer.Stroke stroke(JsonNode json) {
    Button button =
        switch (json.path("button").asInt(0)) {
          case 1 -> Button.MIDDLE;
          case 2 -> Button.RIGHT;
          default -> Button.LEFT;
        };
    return new Pointer.Stroke(
        button, Math.clamp(json.path("count").asInt(1), 1, 3), modifiers(json));
  }

  private static Chord chord(JsonNode json) {
    List<String> modifiers = modifiers(json);
    try {
      return new Chord(modifiers, Chord.parse(json.path("key").asString("")).key());
    } catch (Failure _) {
      throw malformed("Its key must be one character, or a name such as Enter.");
    }
  }

  private static List<String> modifiers(JsonNode json) {
    return Chord.modifiers(
        json.path("modifiers").valueStream().map(name -> name.asString("")).toList());
  }

  private static String text(JsonNode json) {
    String text = json.path("text").asString("");
    if (text.length() > LONGEST_TEXT) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The text has over " + LONGEST_TEXT + " characters.",
          "Paste it in parts.");
    }
    return text;
  }

  private static Failure malformed(String nextStep) {
    return new Failure(ErrorCode.INVALID_ARGUMENT, "An event cannot be read.", nextStep);
  }
}
