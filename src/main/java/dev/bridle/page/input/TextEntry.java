package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Element;
import dev.bridle.page.Obstacle;
import dev.bridle.page.input.Field.Reading;
import dev.bridle.page.input.Keyboard.Caret;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Concealed;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Puts text into fields, and reads it back. A field that loses some gets its old text again. */
public final class TextEntry {
  /** A longer text is no business of a mask, and would take too long key by key. */
  private static final int LONGEST_RETYPED = 200;

  private static final int MOST_TRIES = 3;

  /** A generous allowance for one key on a slow page. */
  private static final Duration KEY_TIME = Duration.ofMillis(100);

  private final Act act;
  private final Deadline deadline;
  private final Keyboard keyboard;
  private boolean masks;
  private @Nullable Consumer<String> remarks;

  public TextEntry(Act act) {
    this.act = act;
    this.deadline = act.deadline();
    this.keyboard = new Keyboard(act);
  }

  /** From now on, a field that drops some of what is typed is remarked on, and left as it is. */
  public void tolerate(Consumer<String> listener) {
    remarks = listener;
  }

  /** Types into a field, at its end or else where its caret is, and gives the field's name. */
  public String type(Element element, boolean atEnd, String text, Duration delay) {
    return type(element, atEnd ? Caret.END : Caret.KEEP, text, delay);
  }

  /** As {@link #type}, in place of what the field holds. */
  public String retype(Element element, String text, Duration delay) {
    return type(element, Caret.ALL, text, delay);
  }

  private String type(Element element, Caret caret, String text, Duration delay) {
    boolean atEnd = caret == Caret.END;
    Field field = Field.of(element, deadline);
    // The rest of a password is not the caller's to learn.
    masks = field.isSecret() && caret != Caret.ALL;
    if (field.kind() != Field.Kind.TEXT && field.kind() != Field.Kind.SUGGESTING) {
      throw new Failure(
          ErrorCode.NOT_EDITABLE, field.name() + " takes no typed text.", "Use fill or press.");
    }
    if (field.holdsStoredSecret()) {
      throw new Failure(
          ErrorCode.NOT_EDITABLE,
          field.name() + " holds a stored secret, which cannot be edited.",
          "Use fill to replace it, or press for a key.");
    }
    if (field.isSecret()) {
      act.overseer().withhold(text);
    }
    // Before the first key, so that a refusal leaves nothing that a second try would repeat.
    if (act.overseer().confirms() && (text.contains("\n") || text.contains("\r"))) {
      Scrutiny.ofKey(act, Chord.of("Enter"), field.element());
    }
    keyboard.guard(field.element(), caret, timeFor(text, delay));
    if (caret == Caret.ALL && !field.before().isEmpty()) {
      keyboard.press(Chord.of("Backspace"));
    }
    keyboard.type(text, delay, typed -> requireBeforeSending(field, atEnd, typed));
    String[] parts = text.split("[\n\r\t]", -1);
    String last = parts[parts.length - 1];
    if (parts.length == 1) {
      act.settle();
      requireTyped(field, atEnd, text, read(field));
    } else if (!last.isEmpty()) {
      act.settle();
      requireLastLine(field, last);
    } else if (parts.length > 2) {
      note(field.read(deadline));
    }
    return field.name();
  }

  private static Duration timeFor(String text, Duration delay) {
    return delay.plus(KEY_TIME).multipliedBy(text.length());
  }

  private void requireBeforeSending(Field field, boolean atEnd, String text) {
    Reading reading = read(field);
    if (!reading.strayed() && missed(field, atEnd, text, reading).isPresent()) {
      // A controlled field may show its value only after the next render.
      act.settle();
      act.involve(field.element().frame());
      reading = read(field);
    }
    requireTyped(field, atEnd, text, reading);
  }

  private void requireTyped(Field field, boolean atEnd, String text, Reading reading) {
    if (reading.strayed()) {
      throw lostFocus(field, reading);
    }
    Optional<String> held = missed(field, atEnd, text, reading);
    if (held.isPresent() && !tolerates(field)) {
      throw refuse(field, held.get(), atEnd ? field.before() + text : text);
    }
  }

  /** Enter and Tab may rightly send text off or move the focus, so less is asked after them. */
  private void requireLastLine(Field field, String line) {
    Reading reading = read(field);
    Optional<String> held = reading.held().filter(now -> !Readback.keeps(line, now));
    if (reading.focused() && held.isPresent() && !tolerates(field)) {
      throw field.notApplied(held.get(), line, "Take a snapshot to see what was kept.");
    }
  }

  private boolean tolerates(Field field) {
    if (remarks != null) {
      remarks.accept(field.name() + " did not keep all that was typed.");
    }
    return remarks != null;
  }

  /** What the field holds, if that lacks some of what was typed. */
  private static Optional<String> missed(Field field, boolean atEnd, String text, Reading reading) {
    if (text.isEmpty() || reading.passedOn()) {
      return Optional.empty();
    }
    // A mask's frame, or a selection, gives way to what is typed.
    boolean appends = atEnd && !field.before().contains("_");
    return reading
        .held()
        .filter(held ->
            (atEnd && held.equals(field.before()))
                || !Readback.keeps(appends ? field.before() + text : text, held));
  }

  private void note(Reading reading) {
    reading.held().ifPresent(held -> act.tab().noteEntered(masks ? Concealed.MASK : held));
  }

  private Reading read(Field field) {
    Reading reading = field.read(deadline);
    note(reading);
    if (reading.escaped()) {
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          "The page moved the focus from %s to another frame, where the text may have gone."
              .formatted(field.name()),
          "Take a snapshot before you repeat it.");
    }
    return reading;
  }

  private static Failure lostFocus(Field field, Reading reading) {
    return new Failure(
        ErrorCode.NOT_APPLIED,
        "%s lost the focus%s. What would have gone elsewhere was stopped."
            .formatted(
                field.name(),
                reading.held().map(held -> ", and holds " + field.show(held)).orElse("")),
        "Take a snapshot, and use fill for the whole value.");
  }

  /** Gives each box of a code its character, if the text is for such a row. */
  boolean spread(Field first, String text) {
    JsonNode boxes = first.facts().path("boxes");
    if (text.length() < 2 || text.length() > boxes.size()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      Field box = Field.toReplace(first.element().sibling(boxes.path(i)), deadline);
      String character = text.substring(i, i + 1);
      replace(box, character);
    }
    return true;
  }

  /** The field comes from {@link Field#toReplace}. */
  void replace(Field field, String text) {
    int longest = field.facts().path("maxLength").asInt(-1);
    // A mask may drop separators, so only what it must keep is sure not to fit.
    if (longest >= 0 && text.replaceAll("[\\s()/.-]", "").length() > longest) {
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          "%s takes at most %d characters, and the value has %d."
              .formatted(field.name(), longest, text.length()),
          "Shorten it.");
    }
    String held = put(field, text);
    if (Readback.of(text, held) == Readback.LOST
        && text.length() <= LONGEST_RETYPED
        && !text.contains("\n")
        && !text.contains("\t")) {
      // Some masks listen to keys alone.
      keyboard.guard(field.element(), Caret.ALL, timeFor(text, Duration.ZERO));
      keyboard.press(Chord.of("Backspace"));
      keyboard.type(text, Duration.ZERO, _ -> {});
      Reading reading = read(field);
      if (reading.strayed()) {
        throw lostFocus(field, reading);
      }
      held = reading.own().orElse(text);
    }
    if (Readback.of(text, held) == Readback.LOST) {
      throw refuse(field, held, text);
    }
  }

  /** Replaces the selection, and gives what the field then holds. */
  private String put(Field field, String text) {
    act.involve(field.element().frame());
    String held = insert(field, text).own().orElse(text);
    if (Readback.of(text, held) != Readback.LOST) {
      return held;
    }
    // A controlled field may show its value only after the next render.
    act.settle();
    return field.content(deadline).orElse(text);
  }

  /** Takes the focus back whenever the page has moved it before the text came. */
  private Reading insert(Field field, String text) {
    for (int tries = 1; ; tries++) {
      keyboard.insert(text);
      Reading reading = read(field);
      if (!reading.strayed()) {
        return reading;
      }
      if (tries == MOST_TRIES) {
        throw lostFocus(field, reading);
      }
      keyboard.guard(field.element(), Caret.ALL, Duration.ZERO);
    }
  }

  private Failure refuse(Field field, String held, String wanted) {
    boolean restored = held.equals(field.before());
    try {
      // The keyboard must not be given a stored secret, not even to put it back.
      if (!restored && !field.holdsStoredSecret() && !Concealed.isIn(field.before())) {
        keyboard.guard(field.element(), Caret.ALL, Duration.ZERO);
        restored = put(field, field.before()).equals(field.before());
      }
    } catch (Obstacle _) {
      // It stays as it is, and the reply does not say otherwise.
    }
    return field.notApplied(
        held,
        wanted,
        (restored ? "It has its old value. " : "") + "Give a value that the field accepts.");
  }
}
