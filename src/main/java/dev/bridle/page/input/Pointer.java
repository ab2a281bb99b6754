package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.InputStep.Button;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.settle.Act;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The mouse. Methods that take an element throw an {@link Obstacle} before they harm anything. */
public final class Pointer {
  /** Which button, how often, and with which keys held. */
  public record Stroke(Button button, int count, List<String> modifiers) {
    public static final Stroke PLAIN = new Stroke(Button.LEFT, 1, List.of());
  }

  /** {@code whole} is false if the element got the press, but was not there for the release. */
  public record Click(String name, boolean whole) {}

  /** The move that puts the pointer on the element called {@code name}. */
  record Aim(InputStep.Move move, String name) {}

  /** What the guard in the page saw. {@code missed} names what would have got the input instead. */
  record Verdict(boolean pressed, boolean clicked, boolean onlyBlurred, String missed) {
    static final Verdict HIT = new Verdict(true, true, false, "");

    void requirePressed() {
      if (!pressed) {
        throw new Obstacle(Obstacle.Kind.MISSED, missed.isEmpty() ? "something else" : missed);
      }
    }
  }

  private final Act act;
  private final Tab tab;
  private final Deadline deadline;

  private final @Nullable Point within;

  public Pointer(Act act) {
    this(act, null);
  }

  /** One that aims at these fractions of an element's width and height, and nowhere else. */
  public Pointer(Act act, @Nullable Point within) {
    this.within = within;
    this.act = act;
    this.tab = act.tab();
    this.deadline = act.deadline();
  }

  public Click click(Element element, Stroke stroke) {
    Aim aim = aim(element, true);
    Verdict verdict = strike(element, aim, stroke);
    verdict.requirePressed();
    if (!verdict.clicked() && verdict.onlyBlurred()) {
      // The press blurs a field, its error message appears, and the button slides from under the
      // pointer. A person would click again. If the press itself did something, they would not.
      try {
        Aim again = aim(element, true);
        if (!again.move().inTab().equals(aim.move().inTab())) {
          String name = aim.name() + " (at the second press: it slid from under the first)";
          return new Click(name, strike(element, again, stroke).clicked());
        }
        verdict(element);
      } catch (Obstacle _) {
        verdict(element);
      }
    }
    return new Click(aim.name(), verdict.clicked());
  }

  /** Clicks once, and gives the point in the viewport. */
  public Point press(Element element) {
    Aim aim = aim(element, true);
    strike(element, aim, Stroke.PLAIN).requirePressed();
    return aim.move().inTab();
  }

  /** Clicks whatever is at a point of the viewport. */
  public Click clickAt(Point point, Stroke stroke) {
    Frame frame = tab.top();
    Point inFrame = point;
    while (true) {
      JsonNode found = frame.survey("at", Places.json(inFrame), deadline);
      if (!found.has("number")) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "%.0f,%.0f is outside the viewport.".formatted(point.x(), point.y()),
            "Give a point that a screenshot shows.");
      }
      Element element = Element.in(frame, found, found.path("number"));
      Optional<Frame> inner =
          found.has("inner") ? frame.child(element.number(), deadline) : Optional.empty();
      if (inner.isEmpty()) {
        String name = element.named(found.path("head").asString());
        if (found.path("disabled").asBoolean()) {
          throw new Obstacle(Obstacle.Kind.DISABLED, "").toFailure(name);
        }
        if (Scrutiny.ofPointer(act, "click", frame, inFrame)) {
          return clickAt(point, stroke);
        }
        act.involve(frame);
        Hands.send(tab, steps(new InputStep.Move(point, frame.port(), inFrame), stroke), deadline);
        return new Click(name, true);
      }
      frame = inner.get();
      inFrame = Places.point(found.path("inner"));
    }
  }

  /** Moves onto the element, and gives its name. */
  public String hover(Element element, boolean glide) {
    Aim aim = aim(element, false);
    new Approach(act).onto(element, aim.move(), glide);
    act.awaitPaint();
    return aim.name();
  }

  /** Goes to the element in small steps, and presses nothing. */
  public void glideTo(Element element) {
    new Approach(act).glideTo(aim(element, false).move());
  }

  /** With {@code toPress}, the element must be enabled, and is guarded until {@link #verdict}. */
  Aim aim(Element element, boolean toPress) {
    Aim aim = aimAt(element, toPress);
    return toPress && Scrutiny.ofPointer(act, "click", element.frame(), aim.move().inFrame())
        ? aim(element, true)
        : aim;
  }

  private Aim aimAt(Element element, boolean toPress) {
    act.involve(element.frame());
    ObjectNode question = Json.object().put("press", toPress);
    if (within != null) {
      question.set("within", Places.json(within));
    }
    JsonNode found = element.call("aim", question, deadline);
    boolean scrolled = found.path("scrolled").asBoolean();
    Point point = Places.point(found);
    for (Element owner : element.frame().owners()) {
      var arguments = Places.json(point).put("press", toPress).put("scrolled", scrolled);
      JsonNode outer = owner.call("aimThrough", arguments, deadline);
      point = Places.point(outer);
      scrolled = outer.path("scrolled").asBoolean();
    }
    if (scrolled) {
      act.awaitPaint();
    }
    var move = new InputStep.Move(point, element.frame().port(), Places.point(found));
    return new Aim(move, element.named(found.path("head").asString()));
  }

  /** Stands down the guards that {@link #aim} posted. */
  Verdict verdict(Element element) {
    // The guard stops a miss, so only a hit can have sent the page away, or blocked it.
    if (tab.loads().destination().isPresent()) {
      return Verdict.HIT;
    }
    try {
      JsonNode seen =
          element.frame().call("verdict", Json.object().put("doc", element.document()), deadline);
      String missed = seen.path("missed").asString("");
      for (Element owner : element.frame().owners()) {
        String outer = owner.frame().call("verdict", deadline).path("missed").asString("");
        missed = missed.isEmpty() ? outer : missed;
      }
      return new Verdict(
          seen.path("pressed").asBoolean(),
          seen.path("clicked").asBoolean(),
          seen.path("onlyBlurred").asBoolean(),
          missed);
    } catch (DocumentGone | Obstacle | DialogOpen _) {
      return Verdict.HIT;
    } catch (Deadline.Expired e) {
      if (tab.loads().destination().isPresent()) {
        return Verdict.HIT;
      }
      throw Hands.unanswered(e);
    } catch (Failure e) {
      if (tab.isClosed()) {
        return Verdict.HIT;
      }
      throw e;
    }
  }

  private Verdict strike(Element element, Aim aim, Stroke stroke) {
    return Hands.send(tab, steps(aim.move(), stroke), deadline) ? verdict(element) : Verdict.HIT;
  }

  private static List<InputStep> steps(InputStep.Move move, Stroke stroke) {
    List<InputStep> steps = new ArrayList<>();
    stroke.modifiers().forEach(key -> steps.add(new InputStep.KeyDown(key)));
    steps.add(move);
    for (int count = 1; count <= stroke.count(); count++) {
      steps.add(new InputStep.Press(stroke.button(), count));
      steps.add(new InputStep.Release(stroke.button(), count));
    }
    stroke.modifiers().reversed().forEach(key -> steps.add(new InputStep.KeyUp(key)));
    return steps;
  }
}
