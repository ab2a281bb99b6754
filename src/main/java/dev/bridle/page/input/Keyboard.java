package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.InputStep;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.page.settle.Act;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The keyboard, and the focus that decides where its keys go. */
public final class Keyboard {
  private static final Pattern CHARACTER = Pattern.compile("\\X");

  /** What becomes of a field's selection when it gets the focus. */
  public enum Caret {
    ALL,
    END,
    KEEP
  }

  /** The element that has the focus, and its name. */
  public record Focus(Element element, String name) {}

  private final Act act;
  private final Tab tab;
  private final Deadline deadline;

  public Keyboard(Act act) {
    this.act = act;
    this.tab = act.tab();
    this.deadline = act.deadline();
  }

  /** Gives the focus to an element that a caller named, and returns its name. */
  public String reach(Element element) {
    Field.requireFramesUsable(element, deadline);
    return focus(element, Caret.KEEP);
  }

  /** Gives the element the focus, and returns its name. */
  public String focus(Element element, Caret caret) {
    return focus(element, caret, Json.object());
  }

  /**
   * Gives a field the focus. Until the field is next read, the page script stops keys and text that
   * would go elsewhere. {@code typing} is how long they will take to send.
   */
  void guard(Element field, Caret caret, Duration typing) {
    focus(field, caret, Json.object().put("typingMs", typing.toMillis()));
  }

  private String focus(Element element, Caret caret, ObjectNode arguments) {
    act.involve(element.frame());
    arguments.put("caret", caret.name().toLowerCase(Locale.ROOT));
    return element.named(element.call("focus", arguments, deadline).path("head").asString());
  }

  /** What has the focus, in whichever frame. */
  public Optional<Focus> focused() {
    Frame frame = tab.top();
    while (true) {
      act.involve(frame);
      JsonNode found = frame.survey("focused", Json.object(), deadline);
      if (!found.has("number")) {
        return Optional.empty();
      }
      Element element = Element.in(frame, found, found.path("number"));
      Optional<Frame> inner =
          found.path("frame").asBoolean()
              ? frame.child(element.number(), deadline)
              : Optional.empty();
      if (inner.isEmpty()) {
        return Optional.of(new Focus(element, element.named(found.path("head").asString())));
      }
      frame = inner.get();
    }
  }

  /** Whether the page can still be asked what came of it. */
  public boolean press(Chord chord) {
    if (Scrutiny.judges(act, chord)
        && Scrutiny.ofKey(act, chord, focused().map(Focus::element).orElse(null))) {
      return press(chord);
    }
    return Hands.send(tab, chord.steps(), deadline);
  }

  /** Replaces the selection with the text in one go. */
  boolean insert(String text) {
    return text.isEmpty()
        ? press(Chord.of("Delete"))
        : Hands.send(tab, List.of(new InputStep.Insert(text)), deadline);
  }

  /**
   * Types key by key. What no single key makes, such as an emoji, comes as from an input method.
   * {@code check} is given what was typed before the first Enter or Tab, which may send it off.
   */
  void type(String text, Duration delay, Consumer<String> check) {
    boolean checked = false;
    List<String> characters =
        CHARACTER.matcher(text.replace("\r\n", "\n")).results().map(MatchResult::group).toList();
    for (int i = 0; i < characters.size(); i++) {
      if (i > 0) {
        deadline.pause(delay);
      }
      if (tab.isBlocked() || deadline.isOver()) {
        throw new Failure(
            tab.dialog().isPresent() ? ErrorCode.DIALOG_OPEN : ErrorCode.TIMEOUT,
            "Only %d of %d characters were typed when %s."
                .formatted(
                    i,
                    characters.size(),
                    tab.dialog().isPresent() ? "a dialog opened" : "time ran out"),
            "Take a snapshot, and type the rest.");
      }
      String character = characters.get(i);
      if (!checked && "\n\r\t".contains(character)) {
        checked = true;
        check.accept(String.join("", characters.subList(0, i)));
      }
      var _ = character.length() == 1 ? press(Chord.parse(character)) : insert(character);
    }
  }
}
