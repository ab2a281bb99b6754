package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.Point;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Passes a person's gestures to the current tab as they are. The person sees what comes of each, so
 * nothing is awaited or checked, and nothing is noted.
 */
public final class Person {
  /** Codes and passwords go key by key, which moves on through a row of one-digit boxes. */
  private static final String TYPED = "[ -~]{1,64}";

  private static final Duration TIME_TO_AIM = Duration.ofSeconds(1);

  /** A button that is down, and where it went down. Its frame gets all that follows. */
  private record Hold(Tab tab, InputStep.Move from, InputStep.Button button) {}

  private @Nullable Hold hold;

  public void perform(Gesture gesture, Tabs tabs, Tab tab, Deadline deadline) {
    try {
      switch (gesture) {
        case Gesture.Move(Point at) -> Hands.send(tab, List.of(aim(tab, at, deadline)), deadline);
        case Gesture.Push push -> push(push, tab, deadline);
        case Gesture.Wheel(Point at, double right, double down) ->
            Hands.send(
                tab, List.of(aim(tab, at, deadline), new InputStep.Wheel(right, down)), deadline);
        case Gesture.Key(Chord chord) -> Hands.send(tab, chord.steps(), deadline);
        case Gesture.Text(String text) -> write(text, tab, deadline);
        case Gesture.Answer(boolean accept, String text) -> {
          if (tab.dialog().isPresent()) {
            tab.answerDialog(accept, text, deadline);
          }
        }
        case Gesture.Back() -> tab.port().traverse(-1, deadline);
        case Gesture.Reload() -> tab.port().reload(deadline);
        case Gesture.Switch(String name) -> tabs.select(tabs.find(name));
      }
    } catch (DialogOpen | DocumentGone _) {
      // As in any browser, input to a page that is blocked or leaving is lost.
    }
  }

  /** Lets go of a button whose release never came. */
  public void leave(Deadline deadline) {
    Hold held = hold;
    hold = null;
    try {
      if (held != null) {
        Hands.send(held.tab(), List.of(new InputStep.Release(held.button(), 1)), deadline);
      }
    } catch (Failure _) {
      // Its page has gone.
    }
  }

  private void push(Gesture.Push push, Tab tab, Deadline deadline) {
    if (push.down()) {
      leave(deadline);
    }
    Pointer.Stroke stroke = push.stroke();
    InputStep.Move move = aim(tab, push.at(), deadline);
    List<InputStep> steps = new ArrayList<>();
    stroke.modifiers().forEach(key -> steps.add(new InputStep.KeyDown(key)));
    // A move with the button down would make a drag of a click.
    if (hold == null || !hold.from().equals(move)) {
      steps.add(move);
    }
    steps.add(
        push.down()
            ? new InputStep.Press(stroke.button(), stroke.count())
            : new InputStep.Release(stroke.button(), stroke.count()));
    stroke.modifiers().reversed().forEach(key -> steps.add(new InputStep.KeyUp(key)));
    hold = push.down() ? new Hold(tab, move, stroke.button()) : null;
    Hands.send(tab, steps, deadline);
  }

  private static void write(String text, Tab tab, Deadline deadline) {
    if (text.matches(TYPED)) {
      for (int i = 0; i < text.length(); i++) {
        Hands.send(tab, Chord.of(text.substring(i, i + 1)).steps(), deadline);
      }
    } else if (!text.isEmpty()) {
      Hands.send(tab, List.of(new InputStep.Insert(text)), deadline);
    }
  }

  /** Some drivers must be told which frame is under the point. */
  private InputStep.Move aim(Tab tab, Point share, Deadline whole) {
    Deadline deadline = whole.atMost(TIME_TO_AIM);
    if (tab.loads().destination().isPresent()) {
      throw new DocumentGone();
    }
    Frame frame = tab.top();
    JsonNode view = frame.call("viewport", whole);
    var point =
        new Point(along(share.x(), view.path("width")), along(share.y(), view.path("height")));
    Hold held = hold;
    if (held != null && held.tab().equals(tab) && !held.from().frame().isDetached()) {
      InputStep.Move from = held.from();
      var inFrame =
          new Point(
              from.inFrame().x() + (point.x() - from.inTab().x()),
              from.inFrame().y() + (point.y() - from.inTab().y()));
      return new InputStep.Move(point, from.frame(), inFrame);
    }
    Point inFrame = point;
    try {
      while (true) {
        JsonNode found = frame.survey("at", Places.json(inFrame), deadline);
        Optional<Frame> inner =
            found.has("inner")
                ? frame.child(found.path("number").asInt(), deadline)
                : Optional.empty();
        if (inner.isEmpty()) {
          break;
        }
        frame = inner.get();
        inFrame = Places.point(found.path("inner"));
      }
    } catch (Deadline.Expired _) {
      // The frame that was found last is the best guess.
    }
    return new InputStep.Move(point, frame.port(), inFrame);
  }

  private static double along(double share, JsonNode length) {
    return Math.min(Math.floor(share * length.asDouble()), Math.max(0, length.asDouble() - 1));
  }
}
