package dev.bridle.cli;

import dev.bridle.base.Json;
import dev.bridle.server.Tool;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A tool's JSON Schema as flags and positional values, and those as its JSON arguments. */
final class ToolArguments {
  private record Argument(String name, JsonNode schema) {
    String flag() {
      return "--" + name.replace('_', '-');
    }

    /** Empty if the argument takes several types, all of which may come as text. */
    String type() {
      return schema.path("type").stringValue("");
    }

    List<String> choices() {
      return schema.path("enum").valueStream().map(JsonNode::asString).toList();
    }

    String help() {
      String choices = choices().isEmpty() ? "" : " One of: " + String.join(", ", choices()) + ".";
      return (schema.path("description").asString("") + choices).strip();
    }
  }

  private ToolArguments() {}

  static void addTo(CommandSpec command, Tool tool) {
    JsonNode properties = tool.input().path("properties");
    for (String name : tool.positional()) {
      Argument argument = new Argument(name, properties.path(name));
      PositionalParamSpec.Builder positional =
          PositionalParamSpec.builder()
              .index(String.valueOf(tool.positional().indexOf(name)))
              .arity("0..1")
              .type(String.class)
              .paramLabel(name.toUpperCase(Locale.ROOT))
              .description("The same as " + argument.flag() + ".")
              .userObject(argument);
      if (!argument.choices().isEmpty()) {
        positional.completionCandidates(argument.choices());
      }
      command.addPositional(positional.build());
    }
    for (Map.Entry<String, JsonNode> property : properties.properties()) {
      command.addOption(option(new Argument(property.getKey(), property.getValue())));
    }
    if (!properties.has("workspace")) {
      ObjectNode schema =
          Json.object().put("description", "Which browser, by a name of your choice.");
      command.addOption(option(new Argument("workspace", schema)));
    }
  }

  static ObjectNode read(Tool tool, ParseResult parsed) {
    refuseMistypedFlags(tool, parsed);
    ObjectNode arguments = Json.object();
    for (ArgSpec spec : parsed.commandSpec().args()) {
      if (spec.userObject() instanceof Argument argument && parsed.matchedArgs().contains(spec)) {
        if (arguments.has(argument.name())
            || Collections.frequency(parsed.matchedArgs(), spec) > 1) {
          throw UsageError.in(
              tool.name(), argument.name() + " was given twice, by position or by flag.");
        }
        arguments.set(argument.name(), value(tool, argument, spec.getValue()));
      }
    }
    return complete(tool, arguments);
  }

  /**
   * Reads a line that has only positional values, as most do, without the parser: its classes are
   * too old for the JVM to archive, and loading them takes a third of the command's time.
   */
  static Optional<ObjectNode> readPlain(Tool tool, List<String> words) {
    if (words.size() > tool.positional().size()
        || words.stream().anyMatch(word -> word.startsWith("-"))) {
      return Optional.empty();
    }
    ObjectNode arguments = Json.object();
    for (int i = 0; i < words.size(); i++) {
      String name = tool.positional().get(i);
      arguments.set(
          name,
          value(
              tool, new Argument(name, tool.input().path("properties").path(name)), words.get(i)));
    }
    return Optional.of(complete(tool, arguments));
  }

  private static ObjectNode complete(Tool tool, ObjectNode arguments) {
    for (JsonNode required : tool.input().path("required")) {
      // A cursor stands for the arguments of the call that it continues.
      if (!arguments.has(required.asString()) && !arguments.has("cursor")) {
        throw UsageError.in(tool.name(), tool.name() + " needs " + required.asString() + ".");
      }
    }
    return arguments;
  }

  private static OptionSpec option(Argument argument) {
    String[] names =
        Stream.of(argument.flag(), "--" + argument.name()).distinct().toArray(String[]::new);
    OptionSpec.Builder option =
        OptionSpec.builder(names).description(argument.help()).userObject(argument);
    switch (argument.type()) {
      case "boolean" -> Grammar.makeSwitch(option);
      case "integer", "number" -> option.type(String.class).paramLabel("N");
      case "object", "array" -> option.type(String.class).paramLabel("JSON");
      default -> option.type(String.class).paramLabel("TEXT");
    }
    if (!argument.choices().isEmpty()) {
      Grammar.offer(option, argument.name(), argument.choices());
    }
    return option.build();
  }

  /** {@code -5} is a value, but a mistyped {@code --flag} must never be typed into a page. */
  private static void refuseMistypedFlags(Tool tool, ParseResult parsed) {
    List<String> words = parsed.originalArgs();
    List<String> beforeDashes =
        words.contains("--") ? words.subList(0, words.indexOf("--")) : words;
    for (PositionalParamSpec positional : parsed.matchedPositionals()) {
      String word = positional.getValue();
      if (word.matches("(?s)--[A-Za-z][\\w-]*(=.*)?") && beforeDashes.contains(word)) {
        throw Grammar.unexpected(tool.name(), word);
      }
    }
  }

  private static JsonNode value(Tool tool, Argument argument, String text) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (argument.type()) {
      case "boolean" ->
          switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> nodes.booleanNode(true);
            case "false" -> nodes.booleanNode(false);
            default -> throw wrong(tool, argument, "true or false");
          };
      case "integer" -> {
        if (!text.matches("[+-]?[0-9]{1,18}")) {
          throw wrong(tool, argument, "a whole number");
        }
        yield nodes.numberNode(Long.parseLong(text));
      }
      case "number" -> {
        if (!text.matches("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)")) {
          throw wrong(tool, argument, "a number");
        }
        yield nodes.numberNode(new BigDecimal(text));
      }
      case "array" -> isWordList(argument, text) ? words(text) : json(tool, argument, text);
      case "object" -> json(tool, argument, text);
      default -> nodes.stringNode(text);
    };
  }

  private static boolean isWordList(Argument argument, String text) {
    return argument.schema().path("items").path("type").stringValue("").equals("string")
        && !text.strip().startsWith("[");
  }

  private static ArrayNode words(String text) {
    ArrayNode words = Json.array();
    Arrays.stream(text.split(",", -1)).map(String::strip).forEach(words::add);
    return words;
  }

  private static JsonNode json(Tool tool, Argument argument, String text) {
    String expected = "a JSON " + argument.type() + ", in single quotes for the shell";
    try {
      JsonNode value = Json.parse(text);
      if (argument.type().equals("array") ? value.isArray() : value.isObject()) {
        return value;
      }
    } catch (JacksonException e) {
      throw wrong(tool, argument, expected + " (" + e.getOriginalMessage() + ")");
    }
    throw wrong(tool, argument, expected);
  }

  private static UsageError wrong(Tool tool, Argument argument, String expected) {
    return UsageError.in(tool.name(), argument.flag() + " must be " + expected + ".");
  }
}
