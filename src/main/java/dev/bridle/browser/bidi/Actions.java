package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One command's worth of input. Devices act in step, so each pauses while another acts. */
final class Actions {
  /** WebDriver gives each named key a character of the private use area. */
  private static final Map<String, String> KEYS = new HashMap<>();

  static {
    run(0xE003, "Backspace", "Tab", "Clear", "Enter");
    run(0xE008, "Shift", "Control", "Alt", "Pause", "Escape");
    run(0xE00E, "PageUp", "PageDown", "End", "Home");
    run(0xE012, "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Insert", "Delete");
    run(0xE031, "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "Meta");
  }

  private final Map<String, ArrayNode> devices = new HashMap<>();
  private int ticks;

  void key(String type, String key) {
    if (key.codePointCount(0, key.length()) > 1 && !KEYS.containsKey(key)) {
      throw Gap.RARE_KEYS.refusal();
    }
    next("key", type).put("value", KEYS.getOrDefault(key, key));
  }

  void move(Point to) {
    next("pointer", "pointerMove").put("x", to.x()).put("y", to.y());
  }

  void button(String type, Button button) {
    int number =
        switch (button) {
          case LEFT -> 0;
          case MIDDLE -> 1;
          case RIGHT -> 2;
        };
    next("pointer", type).put("button", number);
  }

  void wheel(Point at, double right, double down) {
    next("wheel", "scroll")
        .put("x", Math.round(at.x()))
        .put("y", Math.round(at.y()))
        .put("deltaX", Math.round(right))
        .put("deltaY", Math.round(down));
  }

  ObjectNode in(BidiFrame frame) {
    ObjectNode parameters = Json.object().put("context", frame.id());
    ArrayNode all = parameters.putArray("actions");
    devices.forEach((device, actions) ->
        all.addObject().put("type", device).put("id", device).set("actions", actions));
    return parameters;
  }

  private ObjectNode next(String device, String type) {
    ArrayNode actions = devices.computeIfAbsent(device, _ -> Json.array());
    while (actions.size() < ticks) {
      actions.addObject().put("type", "pause");
    }
    ticks++;
    return actions.addObject().put("type", type);
  }

  private static void run(int first, String... names) {
    for (int i = 0; i < names.length; i++) {
      KEYS.put(names[i], Character.toString(first + i));
    }
  }
}
