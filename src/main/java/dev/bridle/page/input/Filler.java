package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.input.Pointer.Stroke;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives a value to any kind of field, and later checks that the field still has it. */
public final class Filler {
  /**
   * {@code expected} is what the field should go on holding, where that can be told. A list that
   * the page draws has a {@code pick} instead.
   */
  public record Entry(Field field, @Nullable String expected, @Nullable Pick pick) {
    Entry(Field field, @Nullable String expected) {
      this(field, expected, null);
    }
  }

  /**
   * What a field showed once an option was picked. {@code beside} if the label stood next to the
   * field, as a chip does.
   */
  public record Pick(String label, String shown, boolean beside) {}

  private final Act act;
  private final boolean literal;
  private final Deadline deadline;

  /** With {@code literal}, no suggestion is picked. */
  public Filler(Act act, boolean literal) {
    this.act = act;
    this.literal = literal;
    this.deadline = act.deadline();
  }

  /** The value is a single one, or a list for a field that takes several. */
  public Entry fill(Element element, JsonNode value) {
    Field field = Field.toReplace(element, deadline);
    List<String> values = valuesOf(value, field.facts().path("multiple").asBoolean());
    if (field.isSecret()) {
      values.forEach(act.overseer()::withhold);
      act.overseer().withhold(value.asString(""));
    }
    act.involve(field.element().frame());
    if (values.size() != 1 && !field.facts().path("multiple").asBoolean()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, field.name() + " takes one value, not a list.", "Give one.");
    }
    return enter(field, values);
  }

  /**
   * Once the page has settled: fails if it has dropped a value, and tells of those it reformatted.
   */
  public List<String> verify(List<Entry> entries) {
    Map<Element, String> held =
        Field.outcomes(entries.stream().map(entry -> entry.field().element()).toList(), deadline);
    return entries.stream()
        .flatMap(entry -> verify(entry, held.get(entry.field().element())).stream())
        .toList();
  }

  private Optional<String> verify(Entry entry, @Nullable String held) {
    Field field = entry.field();
    String expected = entry.expected();
    if (held != null && !field.isGivenStoredSecret()) {
      act.tab().noteEntered(held);
    }
    if (entry.pick() != null && held != null) {
      new Widgets(act).requireKept(field, entry.pick(), held);
    }
    if (expected == null || held == null) {
      return Optional.empty();
    }
    boolean typed = field.kind() == Field.Kind.TEXT || field.kind() == Field.Kind.SUGGESTING;
    return switch (typed
        ? Readback.of(expected, held, field.before())
        : expected.equals(held) ? Readback.SAME : Readback.LOST) {
      case SAME -> Optional.empty();
      case REFORMATTED ->
          Optional.of("The page reformatted %s to %s.".formatted(field.name(), field.show(held)));
      case LOST ->
          throw field.notApplied(
              held, expected, "The page undid or altered the change. Take a snapshot to see why.");
    };
  }

  /** A list may come as text too, but only a field that takes several reads it so. */
  private static List<String> valuesOf(JsonNode value, boolean several) {
    JsonNode list = value;
    if (several && value.asString("").strip().startsWith("[")) {
      try {
        list = Json.parse(value.asString());
      } catch (JacksonException _) {
        // An option whose label starts with a bracket.
      }
    }
    return (list.isArray() ? list.valueStream() : Stream.of(value)).map(Filler::textOf).toList();
  }

  private static String textOf(JsonNode value) {
    return value.isFloatingPointNumber() && Math.abs(value.asDouble()) < 1e21
        ? value.decimalValue().stripTrailingZeros().toPlainString()
        : value.asString("");
  }

  private Entry enter(Field field, List<String> values) {
    return switch (field.kind()) {
      case TEXT -> {
        String value = values.getFirst();
        var entry = new TextEntry(act);
        if (entry.spread(field, value)) {
          yield new Entry(field, value.substring(0, 1));
        }
        entry.replace(field, value);
        yield new Entry(field, value);
      }
      case SUGGESTING -> {
        String value = values.getFirst();
        new TextEntry(act).replace(field, value);
        var widgets = new Widgets(act);
        Optional<JsonNode> found =
            literal || value.isEmpty() ? Optional.empty() : widgets.findSuggestion(field, value);
        yield found.isEmpty()
            ? new Entry(field, value)
            : new Entry(field, null, widgets.take(field, found.get()).orElse(null));
      }
      case CHOICE -> new Entry(field, null, new Widgets(act).choose(field, values).orElse(null));
      case SELECT -> {
        ObjectNode arguments = Json.object();
        values.forEach(arguments.putArray("values")::add);
        yield new Entry(field, byScript(field, "choose", arguments));
      }
      case PICKED -> {
        ObjectNode arguments = Json.object().put("value", values.getFirst().strip());
        yield new Entry(field, byScript(field, "pick", arguments));
      }
      case CHECK -> new Entry(field, check(field, values.getFirst()));
      case STEPPED -> new Entry(field, new Widgets(act).step(field, values.getFirst()));
    };
  }

  /** The browser draws these editors outside the page, where no input of ours reaches. */
  private @Nullable String byScript(Field field, String method, ObjectNode arguments) {
    try {
      return field.element().call(method, arguments, deadline).path("content").asString("");
    } catch (DialogOpen _) {
      return null;
    }
  }

  private String check(Field field, String value) {
    String wanted =
        switch (value.strip().toLowerCase(Locale.ROOT)) {
          case "true", "on", "yes", "1", "checked" -> "true";
          case "false", "off", "no", "0", "unchecked", "" -> "false";
          default ->
              throw new Failure(
                  ErrorCode.INVALID_ARGUMENT,
                  "%s is on or off, and cannot hold %s."
                      .formatted(field.name(), Texts.quote(value)),
                  "Give true or false.");
        };
    if (field.before().equals(wanted)) {
      return wanted;
    }
    if (wanted.equals("false") && field.facts().path("type").asString("").endsWith("radio")) {
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          field.name() + " cannot be switched off by itself.",
          "Choose another of its group.");
    }
    var pointer = new Pointer(act);
    pointer.click(field.element(), Stroke.PLAIN);
    if (field.before().equals("mixed") && !field.content(deadline).orElse(wanted).equals(wanted)) {
      pointer.click(field.element(), Stroke.PLAIN);
    }
    return wanted;
  }
}
