package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.Point;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.settle.Act;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Scrolls a page or a part of it. */
public final class Scroller {
  /** Which way the view moves. */
  public enum Direction {
    UP,
    DOWN,
    LEFT,
    RIGHT
  }

  /**
   * In pixels: how far it went, where it is, and how far it can go, which is 0 with no scroll bar.
   */
  public record Travel(int moved, int at, int of) {}

  private static final int WHEEL_TURN = 500;

  private final Act act;
  private final Deadline deadline;

  public Scroller(Act act) {
    this.act = act;
    this.deadline = act.deadline();
    act.awaitPaint();
  }

  /** Brings the element to the middle of the view, and gives its name. */
  public String reveal(Element element) {
    act.involve(element.frame());
    return element.named(element.call("bringIntoView", deadline).path("head").asString());
  }

  public Travel scrollPage(Direction direction, @Nullable Integer amount) {
    Frame top = act.tab().top();
    act.involve(top);
    JsonNode answer = top.survey("scroll", arguments(direction, amount), deadline);
    if (answer.has("x")) {
      Point middle = Places.point(answer);
      turnWheel(new InputStep.Move(middle, top.port(), middle), direction, amount);
    }
    return travel(top, answer, direction, amount);
  }

  /** Scrolls the element, or else what scrolls inside it, or else what scrolls around it. */
  public Travel scroll(Element element, Direction direction, @Nullable Integer amount) {
    act.involve(element.frame());
    JsonNode answer = element.call("scroll", arguments(direction, amount), deadline);
    if (answer.has("x")) {
      turnWheel(new Pointer(act).aim(element, false).move(), direction, amount);
    }
    return travel(element.frame(), answer, direction, amount);
  }

  /** Grids, editors and maps often have no scroll bar, and move their content by script. */
  private void turnWheel(InputStep.Move move, Direction direction, @Nullable Integer amount) {
    int distance = amount != null ? amount : WHEEL_TURN;
    InputStep wheel =
        switch (direction) {
          case UP -> new InputStep.Wheel(0, -distance);
          case DOWN -> new InputStep.Wheel(0, distance);
          case LEFT -> new InputStep.Wheel(-distance, 0);
          case RIGHT -> new InputStep.Wheel(distance, 0);
        };
    Hands.send(act.tab(), List.of(move, wheel), deadline);
  }

  private Travel scrollIn(Frame frame, Direction direction, @Nullable Integer amount) {
    act.involve(frame);
    return travel(
        frame, frame.survey("scroll", arguments(direction, amount), deadline), direction, amount);
  }

  /** The page script answers with a frame when that is what should scroll. */
  private Travel travel(
      Frame frame, JsonNode answer, Direction direction, @Nullable Integer amount) {
    Optional<Frame> inner =
        answer.has("frame")
            ? frame.child(answer.path("frame").asInt(), deadline)
            : Optional.empty();
    return inner.isPresent()
        ? scrollIn(inner.get(), direction, amount)
        : new Travel(
            answer.path("moved").asInt(0), answer.path("at").asInt(0), answer.path("of").asInt(0));
  }

  private static ObjectNode arguments(Direction direction, @Nullable Integer amount) {
    return Json.object()
        .put("direction", direction.name().toLowerCase(Locale.ROOT))
        .put("amount", amount);
  }
}
