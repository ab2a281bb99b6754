package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Mouse;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.settle.Act;
import java.util.List;
import java.util.function.UnaryOperator;

/** Drags with the mouse, which serves pointer-event widgets and HTML5 drag-and-drop alike. */
public final class Dragger {
  /** Libraries ignore a jump, and act on what the pointer crosses. */
  private static final int STEPS = 6;

  /** Further than any threshold that tells a drag from a click. */
  private static final double START_PIXELS = 12;

  private final Act act;
  private final Tab tab;
  private final Deadline deadline;
  private final Pointer pointer;
  private final boolean glides;
  private boolean clamped;

  /** Unless it {@code glides}, the pointer jumps to where it drops. */
  public Dragger(Act act, boolean glides) {
    this.glides = glides;
    this.act = act;
    this.tab = act.tab();
    this.deadline = act.deadline();
    this.pointer = new Pointer(act);
  }

  /** Gives "A to B", by their names. */
  public String dragTo(Target source, Target destination) {
    record Goal(Element element, String name) {}
    var finder = new Finder(tab);
    Goal goal =
        finder.with(
            destination,
            deadline,
            element -> {
              Pointer.Aim aim = pointer.aim(element, false);
              Scrutiny.ofPointer(act, "drop something on", element.frame(), aim.move().inFrame());
              return new Goal(element, aim.name());
            });
    // What is being dragged may lie over the goal by then, so its place is not hit-tested again.
    UnaryOperator<Point> end = start -> Places.reveal(goal.element(), deadline).pastCentre(start);
    return finder.with(source, deadline, element -> drag(element, end, goal.name()))
        + " to "
        + goal.name();
  }

  /** Gives the name of what was dragged. With {@code clamp}, it stops at the viewport's edge. */
  public String dragBy(Target source, double right, double down, boolean clamp) {
    UnaryOperator<Point> end =
        start -> {
          var wanted = new Point(start.x() + right, start.y() + down);
          Point goal = clamp ? Places.inViewport(tab, wanted, deadline) : wanted;
          clamped = !goal.equals(wanted);
          return goal;
        };
    return new Finder(tab).with(source, deadline, element -> drag(element, end, ""));
  }

  private String drag(Element element, UnaryOperator<Point> end, String goalName) {
    Pointer.Aim aim = pointer.aim(element, true);
    Point start = aim.move().inTab();
    if (!Hands.send(tab, List.of(aim.move(), new InputStep.Press(Button.LEFT, 1)), deadline)) {
      return aim.name();
    }
    try {
      pointer.verdict(element).requirePressed();
      if (glides) {
        moveTo(new Point(start.x() + START_PIXELS, start.y()), aim);
      }
      tab.mouse()
          .note(
              new Mouse.Journey(start, travel(start, end, goalName, aim), glides, false, clamped));
    } finally {
      if (!tab.isBlocked()) {
        Hands.send(tab, List.of(new InputStep.Release(Button.LEFT, 1)), deadline);
      }
    }
    act.awaitPaint();
    return aim.name();
  }

  private Point travel(Point start, UnaryOperator<Point> end, String goalName, Pointer.Aim aim) {
    Point goal;
    try {
      goal = end.apply(start);
    } catch (Obstacle e) {
      moveTo(start, aim);
      throw e.toFailure(goalName);
    }
    // The last place twice: a drop zone is entered by one move, and accepts on the next.
    int steps = glides ? STEPS : 1;
    for (int step = 1; step <= steps + 1; step++) {
      moveTo(Places.between(start, goal, Math.min(1, (double) step / steps)), aim);
    }
    return goal;
  }

  private void moveTo(Point point, Pointer.Aim aim) {
    InputStep.Move from = aim.move();
    var inFrame =
        new Point(
            from.inFrame().x() + point.x() - from.inTab().x(),
            from.inFrame().y() + point.y() - from.inTab().y());
    Hands.send(tab, List.of(new InputStep.Move(point, from.frame(), inFrame)), deadline);
  }
}
