package dev.bridle.flow.history;

import dev.bridle.action.Journal;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.Template;
import dev.bridle.flow.element.Known;
import dev.bridle.page.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Writes entries of a {@link History} as the steps of a flow. */
public final class Composer {
  /** Arguments that are words of Bridle's own, whatever a parameter's value may be. */
  private static final Set<String> FIXED =
      Set.of(
          "action",
          "attribute",
          "button",
          "direction",
          "format",
          "key",
          "modifiers",
          "name",
          "secret",
          "state");

  private static final Set<String> ENTERED = Set.of("value", "text", "filename", "path");

  private final ObjectNode params;
  private final Generaliser values;
  private final List<ObjectNode> steps = new ArrayList<>();
  private final List<String> tabs = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Gaps gaps = new Gaps();

  /** The {@code parameters} and {@code steps} of a document. */
  public record Composed(ObjectNode document, List<String> warnings) {}

  /** {@code params} are names, each with the value that was just used. */
  public Composer(ObjectNode params) {
    this.params = params;
    this.values = new Generaliser(params);
    if (params.valueStream().map(Generaliser::textOf).distinct().count() < params.size()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "Two of params have the same value, so their uses cannot be told apart.",
          "Do the task with different values, or leave one out.");
    }
  }

  public Composed compose(List<JsonNode> entries) {
    JsonNode start = entries.getFirst().path(Journal.FOOTPRINT);
    if (!start.path("page").asString("").matches("|about:blank")) {
      step("navigate")
          .withObjectProperty("args")
          .put("url", values.url(start.path("page").asString()));
      tabs.add(start.path("tab").asString());
    }
    String current = start.path("tab").asString("");
    for (int i = 0; i < entries.size(); i++) {
      JsonNode seen = entries.get(i).path(Journal.FOOTPRINT);
      String tab = seen.path("tab").asString("");
      if (!tab.isEmpty() && !tab.equals(current)) {
        step("tabs").withObjectProperty("args").put("action", "switch").put("tab", renamed(tab));
      }
      add(
          entries.get(i),
          i + 1 < entries.size()
              && entries.get(i + 1).path("tool").asString().matches("read|expect|evaluate"));
      current = seen.path("tab_after").asString("");
      if (!current.isEmpty() && !tabs.contains(current)) {
        tabs.add(current);
      }
    }
    ObjectNode document = Json.object();
    declare(document);
    document.putArray("steps").addAll(steps);
    return new Composed(document, warnings);
  }

  private void add(JsonNode entry, boolean isRead) {
    String tool = entry.path("tool").asString();
    JsonNode seen = entry.path(Journal.FOOTPRINT);
    ObjectNode arguments = ((ObjectNode) entry.path("arguments")).deepCopy().without("max_tokens");
    int before = steps.size();
    if (arguments.isEmpty() && !entry.path("whole").asBoolean(true)) {
      warnings.add("A " + tool + " step is left out: its arguments were too long to keep.");
    } else if (tool.equals("fill") && !arguments.path("fields").isEmpty()) {
      // Each field has an element of its own, and so a step.
      int number = 0;
      for (var field : arguments.path("fields").properties()) {
        ObjectNode one = Json.object().put("target", field.getKey()).set("value", field.getValue());
        if (number == arguments.path("fields").size() - 1 && arguments.has("submit")) {
          one.set("submit", arguments.path("submit"));
        }
        add(tool, one, Json.object().set("target", seen.path("fields").path(number++)));
      }
    } else {
      add(tool, arguments, seen);
    }
    if (steps.size() > before && !tool.matches("expect|hover|scroll")) {
      ObjectNode step = steps.getLast();
      Optional.of(Expectations.of(entry, step, isRead, values))
          .filter(then -> !then.isEmpty())
          .ifPresent(then -> step.set("then", then));
    }
  }

  private void add(String tool, ObjectNode arguments, JsonNode traces) {
    ObjectNode step = Json.object().put("tool", tool);
    ObjectNode written = step.putObject("args").setAll(arguments);
    for (String key : arguments.propertyNames()) {
      JsonNode value = arguments.path(key);
      if (Known.KEYS.containsKey(key)
          && isTraced(tool, arguments, key)
          && Locating.write(step, key, traces.path(key), values)) {
        continue;
      }
      if ((Known.KEYS.containsKey(key)
              || (key.equals("gone") && Target.isMarked(value.asString(""))))
          && Locating.isRef(value.asString(""))) {
        refuseOrLeaveOut(tool, value.asString());
        return;
      }
      written.set(key, generalised(tool, key, value));
      gaps.note(tool, written, key, traces.path("target").path("name").asString(""));
    }
    if (tool.matches("read|evaluate")) {
      step.put("id", "result" + (steps.stream().filter(each -> each.has("id")).count() + 1))
          .put("return", true);
    }
    steps.add(step);
    String target = written.path("target").asString("");
    boolean twinById =
        step.path("element").has("among")
            && !step.path("element").has("heading")
            && target.startsWith("css=#");
    if (written.has("x") || Known.isPosition(target) || twinById) {
      warnings.add(
          "Step "
              + steps.size()
              + " is tied to "
              + (twinById ? "an id" : "a position")
              + " in the page, and may go wrong when that changes.");
    }
  }

  private JsonNode generalised(String tool, String key, JsonNode value) {
    if (tool.equals("tabs") && key.equals("tab")) {
      return StringNode.valueOf(renamed(value.asString("")));
    }
    if (FIXED.contains(key) || key.equals("script")) {
      // A parameter in a script would be code.
      return Template.mapTexts(value, text -> StringNode.valueOf(Template.escape(text)));
    }
    if (key.equals("params") && value instanceof ObjectNode given) {
      ObjectNode passed = Json.object();
      given.forEachEntry((name, each) -> passed.set(name, values.value(each)));
      return passed;
    }
    return ENTERED.contains(key)
        ? values.value(value)
        : Template.mapTexts(
            value,
            text ->
                StringNode.valueOf(
                    key.equals("url") && !tool.equals("expect")
                        ? values.url(text)
                        : values.text(text)));
  }

  /** What is to be absent, or matches many, has no one element to look for. */
  private static boolean isTraced(String tool, ObjectNode arguments, String key) {
    boolean isRef = Locating.isRef(arguments.path(key).asString(""));
    return tool.equals("expect")
        ? isRef && !arguments.path("state").asString("").equalsIgnoreCase("hidden")
        : isRef || !arguments.path("all").asBoolean(false);
  }

  private void refuseOrLeaveOut(String tool, String ref) {
    if (!tool.matches("expect|hover|scroll|screenshot")) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "Nothing lasting is known of " + ref + ", which a " + tool + " step used.",
          "Repeat that step with a target such as css=…, or give steps.");
    }
    warnings.add("A " + tool + " step is left out: nothing lasting is known of " + ref + ".");
  }

  /** A flow counts tabs from the one that it starts in. */
  private String renamed(String tab) {
    int place = tabs.indexOf(tab.strip().toLowerCase(Locale.ROOT).replaceFirst("^(?=\\d)", "t"));
    return place < 0 ? tab : "t" + (place + 1);
  }

  private void declare(ObjectNode document) {
    ObjectNode properties = Json.object();
    params.forEachEntry((name, value) ->
        properties
            .putObject(name)
            .put(
                "type",
                value.isBoolean()
                    ? "boolean"
                    : value.isNumber() ? "number" : value.isArray() ? "array" : "string"));
    List<String> unused = new ArrayList<>(params.propertyNames());
    unused.removeIf(values::hasUsed);
    gaps.fill(unused, properties, warnings);
    unused.forEach(name -> warnings.add("The value of " + name + " was found in no step."));
    if (!properties.isEmpty()) {
      ObjectNode schema = document.putObject("parameters").put("type", "object");
      properties.propertyNames().forEach(schema.putArray("required")::add);
      schema.set("properties", properties);
    }
  }

  private ObjectNode step(String tool) {
    steps.add(Json.object().put("tool", tool));
    return steps.getLast();
  }
}
