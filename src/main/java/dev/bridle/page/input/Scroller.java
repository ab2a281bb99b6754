package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.settle.Act;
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

  /** In pixels: how far it went, where it is, and how far it can go. */
  public record Travel(int moved, int at, int of) {}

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
    return scrollIn(act.tab().top(), direction, amount);
  }

  /** Scrolls the element, or else what scrolls inside it, or else what scrolls around it. */
  public Travel scroll(Element element, Direction direction, @Nullable Integer amount) {
    act.involve(element.frame());
    return travel(
        element.frame(),
        element.call("scroll", arguments(direction, amount), deadline),
        direction,
        amount);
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
