package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tab's mouse and keyboard. Used by one call at a time. */
final class CdpInput {
  private static final int SHIFT = 8;
  private static final int META = 4;
  private static final Map<String, Integer> MODIFIERS =
      Map.of("Alt", 1, "Control", 2, "Meta", META, "Shift", SHIFT);

  /** On macOS the menu bar, not the page, turns these chords into edits. */
  private static final Map<String, String> MAC_COMMANDS =
      Map.of("a", "selectAll", "c", "copy", "v", "paste", "x", "cut", "z", "undo");

  private static final boolean ON_MAC = System.getProperty("os.name", "").startsWith("Mac");

  private final Session session;
  private final Set<Button> held = EnumSet.noneOf(Button.class);
  private Point pointer = new Point(0, 0);
  private int modifiers;

  CdpInput(Session session) {
    this.session = session;
  }

  /** Sends every step before any is answered: an awaited mouse move would cost a frame. */
  CompletableFuture<Void> send(List<InputStep> steps) {
    return CompletableFuture.allOf(
        steps.stream().map(this::send).toArray(CompletableFuture<?>[]::new));
  }

  private CompletableFuture<JsonNode> send(InputStep step) {
    return switch (step) {
      case InputStep.Move move -> {
        pointer = move.inTab();
        String button = held.stream().findFirst().map(CdpInput::name).orElse("none");
        yield mouse("mouseMoved", Json.object().put("button", button));
      }
      case InputStep.Press(Button button, int count) -> {
        held.add(button);
        yield mouse("mousePressed", button(button, count).put("force", 0.5));
      }
      case InputStep.Release(Button button, int count) -> {
        held.remove(button);
        yield mouse("mouseReleased", button(button, count));
      }
      case InputStep.Wheel(double right, double down) ->
          mouse("mouseWheel", Json.object().put("deltaX", right).put("deltaY", down));
      case InputStep.KeyDown(String key) -> {
        modifiers |= MODIFIERS.getOrDefault(key, 0);
        yield keyDown(UsKeyboard.find(key, (modifiers & SHIFT) != 0));
      }
      case InputStep.KeyUp(String key) -> {
        modifiers &= ~MODIFIERS.getOrDefault(key, 0);
        var found = UsKeyboard.find(key, (modifiers & SHIFT) != 0);
        yield session.ask("Input.dispatchKeyEvent", key("keyUp", found));
      }
      case InputStep.Insert(String text) ->
          session.ask("Input.insertText", Json.object().put("text", text));
    };
  }

  private CompletableFuture<JsonNode> mouse(String type, ObjectNode event) {
    int buttons = 0;
    for (Button button : held) {
      buttons |=
          switch (button) {
            case LEFT -> 1;
            case RIGHT -> 2;
            case MIDDLE -> 4;
          };
    }
    event.put("type", type).put("x", pointer.x()).put("y", pointer.y());
    return session.ask(
        "Input.dispatchMouseEvent", event.put("buttons", buttons).put("modifiers", modifiers));
  }

  private CompletableFuture<JsonNode> keyDown(UsKeyboard.Key key) {
    boolean types = !key.text().isEmpty() && (modifiers & ~SHIFT) == 0;
    ObjectNode event = key(types ? "keyDown" : "rawKeyDown", key);
    if (types) {
      event.put("text", key.text()).put("unmodifiedText", key.text());
    }
    String command = MAC_COMMANDS.get(key.value());
    if (ON_MAC && modifiers == META && command != null) {
      event.putArray("commands").add(command);
    }
    return session.ask("Input.dispatchKeyEvent", event);
  }

  private ObjectNode key(String type, UsKeyboard.Key key) {
    return Json.object()
        .put("type", type)
        .put("key", key.value())
        .put("code", key.code())
        .put("windowsVirtualKeyCode", key.keyCode())
        .put("modifiers", modifiers | (key.shifted() ? SHIFT : 0));
  }

  private static ObjectNode button(Button button, int count) {
    return Json.object().put("button", name(button)).put("clickCount", count);
  }

  private static String name(Button button) {
    return button.name().toLowerCase(Locale.ROOT);
  }
}
