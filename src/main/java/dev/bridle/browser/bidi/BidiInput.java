package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Refusal;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A tab's mouse and keyboard. Used by one call at a time.
 *
 * <p>Firefox delivers input to one frame's process and no further, and remembers for each frame
 * where the pointer is and what is held down.
 */
final class BidiInput {
  private final BidiTab tab;
  private BidiFrame pointed;
  private Point pointer = new Point(0, 0);
  private boolean pressed;
  private boolean dragging;

  BidiInput(BidiTab tab) {
    this.tab = tab;
    this.pointed = tab.top();
  }

  void send(List<InputStep> steps, Deadline deadline) {
    try {
      int start = 0;
      for (int i = 0; i < steps.size(); i++) {
        if (steps.get(i) instanceof InputStep.Insert(String text)) {
          perform(steps.subList(start, i), deadline);
          tab.top().focused(deadline).evaluate("bidi.insert(" + Json.quote(text) + ")", deadline);
          start = i + 1;
        }
      }
      perform(steps.subList(start, steps.size()), deadline);
    } catch (DocumentGone _) {
      // As in any browser, input to a page that is leaving is lost with it.
    }
  }

  private void perform(List<InputStep> steps, Deadline deadline) {
    if (steps.isEmpty()) {
      return;
    }
    var actions = new Actions();
    boolean points = false;
    for (InputStep step : steps) {
      points |= !(step instanceof InputStep.KeyDown || step instanceof InputStep.KeyUp);
      add(step, actions, deadline);
    }
    BidiFrame frame = points ? pointed : tab.top().focused(deadline);
    try {
      tab.ask("input.performActions", actions.in(frame), deadline);
    } catch (Refusal refusal) {
      // The rest was not sent, and the browser must not go on holding a key or a button.
      deadline.finishes(
          tab.remote().ask("input.releaseActions", Json.object().put("context", frame.id())));
      pressed = false;
      throw refusal.kind().equals("no such frame") ? tab.explain(frame, refusal) : refusal;
    }
    if (dragging && !pressed) {
      dragging = false;
      if (frame.evaluate("bidi.endDrag()", deadline).path("value").asBoolean(false)) {
        tab.emit(new TabEvent.Remark(Gap.REAL_DROP.remark()));
      }
    }
  }

  private void add(InputStep step, Actions actions, Deadline deadline) {
    switch (step) {
      case InputStep.Move move -> move(move, actions, deadline);
      case InputStep.Press(Button button, int _) -> {
        pressed = true;
        actions.button("pointerDown", button);
      }
      case InputStep.Release(Button button, int _) -> {
        pressed = false;
        actions.button("pointerUp", button);
      }
      case InputStep.Wheel(double right, double down) -> actions.wheel(pointer, right, down);
      case InputStep.KeyDown(String key) -> actions.key("keyDown", key);
      case InputStep.KeyUp(String key) -> actions.key("keyUp", key);
      case InputStep.Insert _ -> throw new IllegalArgumentException("Text is no device's action");
    }
  }

  private void move(InputStep.Move move, Actions actions, Deadline deadline) {
    var frame = (BidiFrame) move.frame();
    Point to = move.inFrame();
    if (pressed) {
      // The browser refuses a point outside the frame.
      dragging = true;
      JsonNode size = RemoteValues.plain(frame.evaluate("bidi.drag()", deadline));
      to =
          new Point(
              Math.clamp(to.x(), 0, Math.max(0, size.path(0).asDouble() - 1)),
              Math.clamp(to.y(), 0, Math.max(0, size.path(1).asDouble() - 1)));
    }
    // The browser skips a move to where the pointer is, though the page under it may be new.
    if (to.equals(pointer) || !frame.equals(pointed)) {
      actions.move(new Point(to.x() + (to.x() < 1 ? 0.01 : -0.01), to.y()));
    }
    actions.move(to);
    pointed = frame;
    pointer = to;
  }
}
