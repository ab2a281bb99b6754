package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Element;
import dev.bridle.page.Obstacle;
import dev.bridle.page.input.Keyboard.Caret;
import dev.bridle.page.settle.Act;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Puts text into fields, and reads it back. A field that loses some gets its old text again. */
public final class TextEntry {
  /** A longer text is no business of a mask, and would take too long key by key. */
  private static final int LONGEST_RETYPED = 200;

  private final Act act;
  private final Deadline deadline;
  private final Keyboard keyboard;

  public TextEntry(Act act) {
    this.act = act;
    this.deadline = act.deadline();
    this.keyboard = new Keyboard(act);
  }

  /** Types into a field, at its end or else where its caret is, and gives the field's name. */
  public String type(Element element, boolean atEnd, String text, Duration delay) {
    Field field = Field.of(element, deadline);
    if (field.kind() != Field.Kind.TEXT && field.kind() != Field.Kind.SUGGESTING) {
      throw new Failure(
          ErrorCode.NOT_EDITABLE, field.name() + " takes no typed text.", "Use fill or press.");
    }
    keyboard.focus(field.element(), atEnd ? Caret.END : Caret.KEEP);
    keyboard.type(text, delay, typed -> requireTyped(field, atEnd, typed));
    return field.name();
  }

  private void requireTyped(Field field, boolean atEnd, String text) {
    if (text.isEmpty() || missed(field, atEnd, text).isEmpty()) {
      return;
    }
    // A controlled field may show its value only after the next render.
    act.settle();
    act.involve(field.element().frame());
    Optional<String> held = missed(field, atEnd, text);
    if (held.isPresent()) {
      throw refuse(field, held.get(), atEnd ? field.before() + text : text);
    }
  }

  /** What the field holds, if that lacks some of what was typed. */
  private Optional<String> missed(Field field, boolean atEnd, String text) {
    // A mask's frame, or a selection, gives way to what is typed.
    boolean appends = atEnd && !field.before().contains("_");
    return field
        .now(deadline)
        // A field that has passed the focus on, as the boxes of a code do, has only its share.
        .filter(answer -> answer.path("focused").asBoolean())
        .map(answer -> answer.path("content").asString(""))
        .filter(held ->
            (atEnd && held.equals(field.before()))
                || !Readback.keeps(appends ? field.before() + text : text, held));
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
      keyboard.focus(field.element(), Caret.ALL);
      keyboard.press(Chord.of("Backspace"));
      keyboard.type(text, Duration.ZERO, _ -> {});
      held = field.content(deadline).orElse(text);
    }
    if (Readback.of(text, held) == Readback.LOST) {
      throw refuse(field, held, text);
    }
  }

  /** Replaces the selection, and gives what the field then holds. */
  private String put(Field field, String text) {
    act.involve(field.element().frame());
    keyboard.insert(text);
    String held = field.content(deadline).orElse(text);
    if (Readback.of(text, held) != Readback.LOST) {
      return held;
    }
    // A controlled field may show its value only after the next render.
    act.settle();
    return field.content(deadline).orElse(text);
  }

  private Failure refuse(Field field, String held, String wanted) {
    boolean restored = held.equals(field.before());
    try {
      if (!restored) {
        keyboard.focus(field.element(), Caret.ALL);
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
