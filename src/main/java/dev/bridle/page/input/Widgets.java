package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Target;
import dev.bridle.page.input.Filler.Pick;
import dev.bridle.page.input.Keyboard.Caret;
import dev.bridle.page.input.Pointer.Stroke;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Works the controls that a page builds for itself, by mouse and keys, as their roles promise. */
final class Widgets {
  private final Act act;
  private final Deadline deadline;
  private final Pointer pointer;
  private final Keyboard keyboard;

  Widgets(Act act) {
    this.act = act;
    this.deadline = act.deadline();
    this.pointer = new Pointer(act);
    this.keyboard = new Keyboard(act);
  }

  /**
   * Clicks options until just these are chosen, opening the list whenever it is closed. Empty if
   * there is no telling what the field shows.
   */
  Optional<Pick> choose(Field field, List<String> values) {
    if (!field.facts().path("multiple").asBoolean()) {
      List<Pick> picks = new ArrayList<>();
      withList(
          field,
          opened ->
              pick(field, findOption(field, values.getFirst()), opened).ifPresent(picks::add));
      return picks.stream().findFirst();
    }
    ObjectNode arguments = Json.object();
    values.forEach(arguments.putArray("values")::add);
    ObjectNode plan = Json.object();
    withList(
        field,
        _ -> plan.setAll((ObjectNode) field.element().call("planChoices", arguments, deadline)));
    for (JsonNode label : plan.path("wanted")) {
      withList(field, opened -> pick(field, findOption(field, label.asString()), opened));
    }
    for (JsonNode label : plan.path("surplus")) {
      withList(field, _ -> drop(field, findOption(field, label.asString())));
    }
    return field.read(deadline).held().map(held -> new Pick(held, held, false));
  }

  /** The work is told whether the list had to be opened for it. */
  private void withList(Field field, Consumer<Boolean> work) {
    boolean opened = countOptions(field) == 0;
    if (opened) {
      pointer.click(field.element(), Stroke.PLAIN);
      act.settle();
    }
    try {
      work.accept(opened);
    } catch (Obstacle e) {
      if (opened && !act.tab().isBlocked()) {
        keyboard.press(Chord.of("Escape"));
      }
      throw e.toFailure(field.name());
    }
  }

  private int countOptions(Field field) {
    return field.element().call("options", deadline).path("count").asInt();
  }

  private void drop(Field field, JsonNode found) {
    if (!found.path("chosen").asBoolean()) {
      return;
    }
    click(field.element().sibling(found.path("option")));
    act.settle();
    if (isChosen(field, found)) {
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          "%s kept the option %s, though it was clicked."
              .formatted(field.name(), Texts.quote(found.path("label").asString(""))),
          "Take a snapshot to see how it is removed.");
    }
  }

  private boolean isChosen(Field field, JsonNode found) {
    Element option = field.element().sibling(found.path("option"));
    return new Field(option, "", Field.Kind.CHECK, field.facts())
        .now(deadline)
        .map(now -> now.path("chosen").asBoolean())
        .orElse(false);
  }

  /** The suggestion that is just what was typed, if there is one. */
  Optional<JsonNode> findSuggestion(Field field, String value) {
    act.settle();
    try {
      if (countOptions(field) == 0) {
        // Older widgets search when a key comes up. This one leaves the text and the caret be.
        keyboard.press(Chord.of("End"));
        act.settle();
      }
      return Optional.of(findOption(field, value));
    } catch (Obstacle | DialogOpen _) {
      return Optional.empty();
    }
  }

  /**
   * Presses arrow keys until the value is reached, passed or stuck. Gives it as the page has it.
   */
  String step(Field field, String value) {
    double wanted = number(field, value);
    keyboard.focus(field.element(), Caret.KEEP);
    String held = stepTowards(field, field.before(), wanted);
    if (numberOr(held, Double.NaN) != wanted) {
      boolean restored =
          stepTowards(field, held, numberOr(field.before(), 0)).equals(field.before());
      throw field.notApplied(
          held,
          value,
          (restored ? "It has its old value. " : "") + "Give one that its steps reach.");
    }
    return held;
  }

  private String stepTowards(Field field, String from, double wanted) {
    String held = from;
    boolean sideways = field.facts().path("type").asString("").equals("slider");
    double side = Math.signum(wanted - numberOr(held, 0));
    while (side != 0 && Math.signum(wanted - numberOr(held, 0)) == side) {
      String key =
          sideways ? (side > 0 ? "ArrowRight" : "ArrowLeft") : (side > 0 ? "ArrowUp" : "ArrowDown");
      String next = pressFor(field, key, held);
      if (Math.signum(numberOr(next, 0) - numberOr(held, 0)) != side) {
        if (!sideways) {
          break;
        }
        // An upright slider, or one that runs from right to left.
        sideways = false;
      }
      held = next;
    }
    return held;
  }

  private String pressFor(Field field, String key, String before) {
    keyboard.press(Chord.of(key));
    Optional<String> held = field.content(deadline).filter(now -> !now.equals(before));
    if (held.isEmpty()) {
      act.settle();
    }
    return held.or(() -> field.content(deadline)).orElse(before);
  }

  private JsonNode findOption(Field field, String value) {
    return field.element().call("findOption", Json.object().put("value", value), deadline);
  }

  private Optional<Pick> pick(Field field, JsonNode found, boolean opened) {
    boolean toggles = field.facts().path("multiple").asBoolean();
    if (found.path("chosen").asBoolean() && (toggles || !opened)) {
      String label = found.path("label").asString("");
      return field.read(deadline).held().map(held -> new Pick(label, held, false));
    }
    return take(field, found);
  }

  /** Clicks an option, and fails unless the field then shows it. Empty if that cannot be told. */
  Optional<Pick> take(Field field, JsonNode found) {
    String address = act.tab().url();
    click(field.element().sibling(found.path("option")));
    act.settle();
    // A search box that leads to what was picked has no reason to go on showing it.
    boolean led = field.kind() == Field.Kind.SUGGESTING && !address.equals(act.tab().url());
    return field
        .read(deadline)
        .held()
        .filter(held -> !(led && held.isBlank()))
        .map(held -> requireShown(field, found, held));
  }

  private Pick requireShown(Field field, JsonNode found, String held) {
    String label = found.path("label").asString("");
    boolean another =
        !field.facts().path("multiple").asBoolean()
            && !held.isBlank()
            && !held.strip().equalsIgnoreCase(label)
            && found
                .path("others")
                .valueStream()
                .anyMatch(other -> other.asString("").equalsIgnoreCase(held.strip()));
    if (!another) {
      // A list may show its choice in short ("+47" for Norway), or beside itself, as a chip.
      boolean shown =
          held.toLowerCase(Locale.ROOT).contains(label.toLowerCase(Locale.ROOT))
              || (!held.equals(field.before()) && standsFor(found, held));
      boolean beside = !shown && showsBeside(field, label);
      // Under an empty input, a mark may be no more than the highlight.
      boolean input = field.facts().path("input").asBoolean();
      if (shown || beside || (!(input && held.isBlank()) && isChosen(field, found))) {
        return new Pick(label, held, beside);
      }
    }
    throw field.notApplied(
        held, label, "The option was clicked. Take a snapshot to see why it did not take.");
  }

  private static boolean standsFor(JsonNode option, String held) {
    return Readback.mayStandFor(option.path("label").asString(""), held)
        || held.equalsIgnoreCase(option.path("code").asString(null));
  }

  /** Fails if the field, which now holds {@code held}, has stopped showing what was picked. */
  void requireKept(Field field, Pick pick, String held) {
    boolean kept =
        held.equals(pick.label())
            || (held.equals(pick.shown()) && (!pick.beside() || showsBeside(field, pick.label())));
    if (!kept) {
      throw field.notApplied(
          held, pick.label(), "The page undid or altered the choice. Take a snapshot to see why.");
    }
  }

  private boolean showsBeside(Field field, String label) {
    var arguments = Json.object().put("text", label);
    return field.element().call("showsBeside", arguments, deadline).path("found").asBoolean();
  }

  private void click(Element option) {
    var target = new Target.Ref(option.ref());
    new Finder(act.tab()).with(target, deadline, element -> pointer.click(element, Stroke.PLAIN));
  }

  private static double number(Field field, String value) {
    double wanted = numberOr(value, Double.NaN);
    double least = numberOr(field.facts().path("min").asString(""), Double.NEGATIVE_INFINITY);
    double most = numberOr(field.facts().path("max").asString(""), Double.POSITIVE_INFINITY);
    if (!Double.isFinite(wanted) || wanted < least || wanted > most) {
      String range =
          Double.isFinite(least) && Double.isFinite(most)
              ? " from %s to %s"
                  .formatted(
                      field.facts().path("min").asString(), field.facts().path("max").asString())
              : "";
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          field.name() + " cannot hold " + Texts.quote(value) + ".",
          "Give a number" + range + ".");
    }
    return wanted;
  }

  private static double numberOr(String text, double otherwise) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException _) {
      return otherwise;
    }
  }
}
