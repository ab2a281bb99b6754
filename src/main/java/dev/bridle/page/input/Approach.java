package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Mouse;
import dev.bridle.page.Tab;
import dev.bridle.page.settle.Act;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes the pointer to an element by a way that the page notices, and notes the journey. */
final class Approach {
  private static final double STEP_PIXELS = 20;
  private static final int MOST_STEPS = 20;

  private final Act act;
  private final Tab tab;
  private final Deadline deadline;

  Approach(Act act) {
    this.act = act;
    this.tab = act.tab();
    this.deadline = act.deadline();
  }

  /** A pointer that is on the element already leaves it first, or the page would see no arrival. */
  void onto(Element element, InputStep.Move goal, boolean glide) {
    Point from = tab.mouse().place().orElse(null);
    boolean nudged = from != null && leave(element, goal);
    arrive(from, goal, glide, nudged);
  }

  void glideTo(InputStep.Move goal) {
    arrive(tab.mouse().place().orElse(null), goal, true, false);
  }

  private void arrive(@Nullable Point from, InputStep.Move goal, boolean glide, boolean nudged) {
    if (glide) {
      tab.mouse().place().ifPresent(start -> cross(start, goal.inTab()));
    }
    Hands.send(tab, List.of(goal), deadline);
    tab.mouse().note(new Mouse.Journey(from, goal.inTab(), glide && from != null, nudged, false));
  }

  /** Each move is awaited, or the browser would make one of them all. */
  private void cross(Point from, Point to) {
    act.involve(tab.top());
    // The window may have shrunk since.
    Point start = Places.inViewport(tab, from, deadline);
    double distance = Math.hypot(to.x() - start.x(), to.y() - start.y());
    int steps = Math.clamp(Math.round(distance / STEP_PIXELS), 2, MOST_STEPS);
    for (int step = 1; step < steps; step++) {
      Point point = Places.between(start, to, (double) step / steps);
      Hands.send(tab, List.of(new InputStep.Move(point, tab.top().port(), point)), deadline);
    }
  }

  private boolean leave(Element element, InputStep.Move goal) {
    JsonNode off = element.call("wayOff", deadline);
    if (!off.has("x")) {
      return false;
    }
    Point inFrame = Places.point(off);
    var inTab =
        new Point(
            goal.inTab().x() + inFrame.x() - goal.inFrame().x(),
            goal.inTab().y() + inFrame.y() - goal.inFrame().y());
    return Hands.send(tab, List.of(new InputStep.Move(inTab, goal.frame(), inFrame)), deadline);
  }
}
