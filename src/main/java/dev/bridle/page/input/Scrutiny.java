package dev.bridle.page.input;

import dev.bridle.base.Json;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Texts;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has consequential input confirmed, by the element that would really get it. Each method tells
 * whether a person was asked, after which the caller must look at the page again.
 */
final class Scrutiny {
  private Scrutiny() {}

  /** {@code verb} is what the pointer is about to do at this point of the frame. */
  static boolean ofPointer(Act act, String verb, Frame frame, Point point) {
    return act.overseer().confirms() && judge(act, verb, frame, Places.json(point));
  }

  static boolean judges(Act act, Chord chord) {
    return act.overseer().confirms()
        && (chord.key().matches("Enter| |Delete") || chord.modifiers().contains("Alt"));
  }

  static boolean ofKey(Act act, Chord chord, @Nullable Element focused) {
    ObjectNode arguments = Json.object().put("key", chord.key());
    chord.modifiers().forEach(arguments.putArray("modifiers")::add);
    if (focused != null) {
      arguments.put("doc", focused.document()).put("element", focused.number());
    }
    Frame frame = focused != null ? focused.frame() : act.tab().top();
    return judge(act, "press " + chord + " in", frame, arguments);
  }

  private static boolean judge(Act act, String verb, Frame frame, ObjectNode arguments) {
    JsonNode found = frame.call("consequence", arguments, act.deadline());
    String effect =
        switch (found.path("effect").asString("")) {
          case "submits" -> ", which submits a form";
          case "sends" -> ", which may send what it holds";
          case "deletes" -> ", which may delete what is selected";
          default -> "";
        };
    if (effect.isEmpty()
        && found
            .path("words")
            .valueStream()
            .noneMatch(caption -> act.overseer().isWeighty(caption.asString("")))) {
      return false;
    }
    Element element = Element.in(frame, found, found.path("number"));
    String around = element.call("describeTwin", act.deadline()).path("context").asString("");
    return act.overseer()
        .confirm(
            verb + " " + element.named(found.path("head").asString("")) + effect,
            around.isEmpty() ? "" : "The text around it: " + Texts.quote(around));
  }
}
