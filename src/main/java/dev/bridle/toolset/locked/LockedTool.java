package dev.bridle.toolset.locked;

import dev.bridle.action.Catalogue;
import dev.bridle.action.shape.Schemas;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Json;
import dev.bridle.server.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The eight tools: the action behind each, and the only arguments that get through to it. */
enum LockedTool {
  NAVIGATE(
      "navigate",
      "Load a URL of an allowed origin, and get the page's snapshot.",
      List.of("url", "timeout_ms"),
      "url"),
  CLICK(
      "click",
      "Click an element, once the click can really land, and get what changed.",
      List.of("target", "count", "dialog", "timeout_ms"),
      "target"),
  FILL(
      "fill",
      "Set any field (text, select, checkbox, radio, date, slider) and check that it took.",
      List.of("target", "value", "submit", "dialog", "timeout_ms"),
      "target",
      "value"),
  WAIT(
      "expect",
      "Wait until all that is given is true, else fail. Other tools wait for their own effects.",
      List.of("text", "gone", "target", "state", "url", "time_ms", "timeout_ms")),
  SNAPSHOT(
      "snapshot",
      "The page as text, with a ref (@12) for each control. Any tool's target is a ref, or button"
          + " \"Save\", label=, text=, placeholder=, testid=, xpath= or CSS. A reply that was cut"
          + " ends with a cursor to pass here.",
      List.of("target", "find", "interactive", "cursor")),
  SCREENSHOT(
      "screenshot",
      "A picture of the viewport, a target or the whole page.",
      List.of("target", "full_page", "format")),
  CONSOLE_MESSAGES(
      "logs",
      "The page's console messages and uncaught errors, newest first.",
      List.of("filter", "cursor")),
  NETWORK_ERRORS(
      "logs",
      "The page's requests that failed, were blocked or got a status of 400 or more, newest first.",
      List.of("filter", "cursor"));

  /** The longest that a caller may have a call wait. */
  static final int LONGEST_MILLIS = 60_000;

  private final String action;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> arguments;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> required;

  LockedTool(String action, String description, List<String> arguments, String... required) {
    this.action = action;
    this.description = description;
    this.arguments = arguments;
    this.required = List.of(required);
  }

  String toolName() {
    return "browser_" + name().toLowerCase(Locale.ROOT);
  }

  String action() {
    return action;
  }

  List<String> arguments() {
    return arguments;
  }

  List<String> required() {
    return required;
  }

  /** Whether running it twice does no harm. */
  boolean isRepeatable() {
    return this != CLICK && this != FILL;
  }

  Tool describe(Catalogue catalogue) {
    Shape<?> own = Shape.of(OwnArguments.class);
    ObjectNode known = catalogue.get(action).inputSchema().withObjectProperty("properties");
    known.setAll(
        Schemas.of(own, own, _ -> false, Schemas.Detail.FULL).withObjectProperty("properties"));
    known.withObjectProperty("format").put("description", "png by default.");
    ObjectNode schema = Json.object().put("type", "object");
    arguments.forEach(name -> schema.withObjectProperty("properties").set(name, known.get(name)));
    required.forEach(name -> schema.withArrayProperty("required").add(name));
    Set<Tool.Trait> traits =
        !isRepeatable()
            ? Set.of(Tool.Trait.DESTRUCTIVE)
            : this == NAVIGATE ? Set.of() : Set.of(Tool.Trait.READ_ONLY);
    return new Tool(toolName(), description, schema, schema, Json.object(), List.of(), traits);
  }
}
