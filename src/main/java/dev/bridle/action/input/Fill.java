package dev.bridle.action.input;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Target;
import dev.bridle.page.input.Chord;
import dev.bridle.page.input.Field;
import dev.bridle.page.input.Filler;
import dev.bridle.page.input.Keyboard;
import dev.bridle.page.input.SecretEntry;
import dev.bridle.page.settle.Act;
import dev.bridle.secret.Secrets;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Gives values to fields. */
@ActionSpec(
    name = "fill",
    effect = Effect.ACTS,
    positional = {"target", "value"},
    summary =
        "Set any field (text, select, checkbox, radio, date, slider, combobox) and check that it took."
            + " Give target and value, or fields for a whole form.")
public final class Fill implements Action<Fill.Input, Effects> {
  private static final int MOST_FIELDS = 200;
  private static final int LONGEST_VALUE = 1_000_000;

  public record Input(
      @Doc("The field.") @Nullable Target target,
      @Doc(
              value =
                  "Text; an option's label or value, or a list of them; true or false; a number. Empty clears the field.",
              hint = "Text, an option's label, or true/false",
              keepsEmpty = true)
          @Nullable JsonNode value,
      @Doc(
              value = "In place of value: a stored secret, as name.key.",
              hint = "name.key, in place of value")
          @Nullable String secret,
      @Doc(
              value =
                  "In place of target and value: targets, each with its value, filled in order.",
              hint = "Target to value")
          @Nullable ObjectNode fields,
      @Doc(
              value = "Press Enter in the last field afterwards.",
              hint = "Then press Enter",
              fallback = "false")
          boolean submit,
      @Doc(
              value = "Only enter the text, and pick none of a combobox's suggestions.",
              fallback = "false",
              listed = false)
          boolean literal) {
    public Input {
      boolean several = fields != null && !fields.isEmpty();
      // Some clients send "" for what they leave out.
      value = secret != null && value != null && value.asString("?").isEmpty() ? null : value;
      Arguments.require(
          secret == null || (value == null && !several),
          "secret stands in place of value, and does not go with fields.",
          "Give target and secret alone; batch fills several.");
      Arguments.require(
          several ? target == null : target != null && (value != null || secret != null),
          "fill takes target and value, or fields.",
          "Give one or the other.");
      Arguments.require(
          fields == null || fields.size() <= MOST_FIELDS,
          "fill takes " + MOST_FIELDS + " fields at most.",
          "Use several calls.");
    }
  }

  private record Order(Target target, JsonNode value) {}

  @Override
  public Reply<Effects> run(Input input, Call call) {
    List<Order> orders = orders(input);
    Secrets.Key key =
        input.secret() == null
            ? null
            : call.engine().secrets().key(input.secret(), call.caller().grant());
    Act act = call.act(orders.getFirst().target());
    var filler = new Filler(act, input.literal());
    List<Filler.Entry> entries = new ArrayList<>();
    for (Order order : orders) {
      try {
        entries.add(
            new Finder(act.tab())
                .with(
                    order.target(),
                    call.deadline(),
                    element ->
                        key == null
                            ? filler.fill(element, order.value())
                            : new SecretEntry(act)
                                .fill(
                                    element,
                                    origin -> call.engine().secrets().textFor(key, origin))));
      } catch (Failure e) {
        throw entries.isEmpty()
            ? e
            : new Failure(e.code(), e.message(), "\n" + progress(entries.size(), orders.size()), e);
      }
      // The next field may depend on a choice. It seldom does on text, whose waits would add up.
      if (entries.size() < orders.size() && entries.getLast().field().kind() != Field.Kind.TEXT) {
        act.settle();
      }
    }
    Field last = entries.getLast().field();
    String filled = "Filled " + (entries.size() == 1 ? last.name() : entries.size() + " fields");
    if (input.submit()) {
      act.settle();
      String remarks = lines(filler.verify(entries));
      String done = filled + submit(act, last) + remarks;
      return new Report(act.finish(), call).after(done);
    }
    var report = new Report(act.finish(), call);
    Set<Element> verified = new HashSet<>();
    entries.stream()
        .filter(entry -> entry.expected() != null)
        .forEach(entry -> verified.add(entry.field().element()));
    return report.without(verified).after(filled + "." + lines(filler.verify(entries)));
  }

  private static String lines(List<String> remarks) {
    return remarks.isEmpty() ? "" : "\n" + String.join("\n", remarks);
  }

  private static String submit(Act act, Field field) {
    var keyboard = new Keyboard(act);
    try {
      keyboard.focus(field.element(), Keyboard.Caret.KEEP);
    } catch (Obstacle | DialogOpen _) {
      return ", but did not press Enter: the field was no longer in reach.";
    }
    keyboard.press(Chord.parse("Enter"));
    return " and pressed Enter.";
  }

  private static String progress(int filled, int wanted) {
    return "The first "
        + Texts.count(filled, "field")
        + " of "
        + wanted
        + (filled == 1 ? " was" : " were")
        + " filled.";
  }

  private static List<Order> orders(Input input) {
    List<Order> orders = new ArrayList<>();
    if (input.target() != null) {
      orders.add(
          new Order(
              input.target(), Objects.requireNonNullElse(input.value(), StringNode.valueOf(""))));
    } else if (input.fields() != null) {
      input
          .fields()
          .properties()
          .forEach(field -> orders.add(new Order(Target.parse(field.getKey()), field.getValue())));
    }
    for (Order order : orders) {
      JsonNode value = order.value();
      Arguments.require(
          (value.isValueNode() && !value.isNull())
              || (value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode)),
          "The value for "
              + order.target()
              + " is not text, a number, true, false or a list of those.",
          "Give one of them; \"\" clears a field.");
      if (value.asString("").length() > LONGEST_VALUE) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "A value has a million characters at most.",
            "Use upload for more.");
      }
    }
    return orders;
  }
}
