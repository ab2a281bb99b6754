package dev.bridle.page.input;

import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.settle.Act;
import tools.jackson.databind.node.ObjectNode;

/** Touches. The page script makes their events, so they are synthetic on every driver. */
public final class Finger {
  private final Act act;

  public Finger(Act act) {
    this.act = act;
  }

  /** Taps where a click would land, and gives the element's name. */
  public String tap(Element element) {
    var pointer = new Pointer(act);
    Pointer.Aim aim = pointer.aim(element, true);
    pointer.verdict(element);
    touch(element.frame(), "tap", Places.json(aim.move().inFrame()).put("doc", element.document()));
    return aim.name();
  }

  /** Draws the finger this way from the middle of the frame's view. */
  public void swipe(Frame frame, Scroller.Direction direction, int pixels) {
    Point way =
        switch (direction) {
          case UP -> new Point(0, -pixels);
          case DOWN -> new Point(0, pixels);
          case LEFT -> new Point(-pixels, 0);
          case RIGHT -> new Point(pixels, 0);
        };
    act.involve(frame);
    touch(frame, "swipe", Json.object().put("right", way.x()).put("down", way.y()));
    act.awaitPaint();
  }

  private void touch(Frame frame, String method, ObjectNode arguments) {
    try {
      frame.call(method, arguments, act.deadline());
    } catch (DialogOpen | DocumentGone _) {
      // Either is what the touch did.
    }
  }
}
