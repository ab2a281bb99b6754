package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends steps to the frame that must act them out, and remembers what a hand would. */
final class SyntheticInput {
  private static final Map<String, String> MODIFIERS =
      Map.of("Alt", "altKey", "Control", "ctrlKey", "Meta", "metaKey", "Shift", "shiftKey");

  private final ExtensionTab tab;
  private final Set<String> held = new HashSet<>();
  private @Nullable ExtensionFrame pointed;

  SyntheticInput(ExtensionTab tab) {
    this.tab = tab;
  }

  void send(List<InputStep> steps, Deadline deadline) {
    ExtensionFrame before = pointed;
    ArrayNode written = Json.array();
    boolean points = false;
    for (InputStep step : steps) {
      ObjectNode json = write(step);
      ObjectNode keys = json.putObject("held");
      MODIFIERS.forEach((key, flag) -> keys.put(flag, held.contains(key)));
      written.add(json);
      points |= !json.path("kind").asString().matches("key.*|insert");
    }
    tab.remark(Gap.TRUSTED_INPUT.instead());
    if (before != null && !before.equals(pointed) && !before.isDetached()) {
      perform(before, Json.array().add(step("leave")), deadline);
    }
    perform(points && pointed != null ? pointed : tab.top(), written, deadline);
  }

  private void perform(ExtensionFrame frame, ArrayNode steps, Deadline deadline) {
    try {
      tab.ask("input", tab.about().put("frame", frame.id()).set("steps", steps), deadline);
    } catch (DocumentGone _) {
      // Sending the page away is one of the things that input does.
    }
  }

  private ObjectNode write(InputStep step) {
    return switch (step) {
      case InputStep.Move move -> {
        pointed = (ExtensionFrame) move.frame();
        yield step("move").put("x", move.inFrame().x()).put("y", move.inFrame().y());
      }
      case InputStep.Press(var button, int count) -> button("down", button, count);
      case InputStep.Release(var button, int count) -> button("up", button, count);
      case InputStep.Wheel(double right, double down) ->
          step("wheel").put("right", right).put("down", down);
      case InputStep.KeyDown(String key) -> {
        held.add(key);
        yield step("keyDown").put("key", key);
      }
      case InputStep.KeyUp(String key) -> {
        held.remove(key);
        yield step("keyUp").put("key", key);
      }
      case InputStep.Insert(String text) -> step("insert").put("text", text);
    };
  }

  private static ObjectNode button(String kind, InputStep.Button button, int count) {
    int number =
        switch (button) {
          case LEFT -> 0;
          case MIDDLE -> 1;
          case RIGHT -> 2;
        };
    return step(kind).put("button", number).put("count", count);
  }

  private static ObjectNode step(String kind) {
    return Json.object().put("kind", kind);
  }
}
