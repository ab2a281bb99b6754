package dev.bridle.toolset.zen;

import dev.bridle.action.Arguments;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.Tool;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool.
 *
 * @param word its name, without the prefix
 * @param gives the members of its {@code data}, for its description
 * @param body gives that {@code data}
 */
record ZenTool(
    Profile profile,
    String word,
    Kind kind,
    String summary,
    String gives,
    Function<Job, ObjectNode> body,
    List<Param> params) {
  static final String PREFIX = "zen_browser_";

  /** What it can do to the page. */
  enum Kind {
    READS,
    MOVES,
    ACTS
  }

  ZenTool(
      Profile profile,
      String word,
      Kind kind,
      String summary,
      String gives,
      Function<Job, ObjectNode> body,
      Param... own) {
    this(
        profile,
        word,
        kind,
        summary,
        gives,
        body,
        Stream.concat(Stream.of(own), profile.common().stream()).toList());
  }

  String name() {
    return PREFIX + word;
  }

  Tool describe() {
    ObjectNode schema = Json.object().put("type", "object");
    for (Param param : params) {
      schema.withObjectProperty("properties").set(param.name(), param.schema());
      if (param.isRequired()) {
        schema.withArrayProperty("required").add(param.name());
      }
    }
    schema.put("additionalProperties", false);
    Set<Tool.Trait> traits =
        switch (kind) {
          case READS -> Set.of(Tool.Trait.READ_ONLY);
          case MOVES -> Set.of();
          case ACTS -> Set.of(Tool.Trait.DESTRUCTIVE);
        };
    return new Tool(
        name(),
        summary + " Gives " + gives + ".",
        schema,
        schema,
        Json.object(),
        List.of(),
        traits);
  }

  /** Throws for an argument that is unknown, missing or of the wrong type. */
  void checkForm(ObjectNode arguments) {
    for (String given : arguments.propertyNames()) {
      Arguments.require(
          params.stream().anyMatch(param -> param.name().equals(given)),
          name() + " has no argument " + Faults.quote(given) + ".",
          params.stream()
              .filter(Param::isSupported)
              .map(Param::name)
              .collect(Collectors.joining(", ", "It takes ", ".")));
    }
    for (Param param : params) {
      JsonNode value = arguments.path(param.name());
      if (value.isMissingNode()) {
        Arguments.require(!param.isRequired(), param.name() + " is missing.", "Give it.");
      } else {
        Optional<String> expected = param.misfit(value);
        Arguments.require(
            expected.isEmpty(),
            param.name() + " must be " + expected.orElse("") + ".",
            "Correct it and retry.");
      }
    }
  }

  /** The arguments with their defaults, once each is checked. */
  ObjectNode bind(ObjectNode arguments) {
    checkForm(arguments);
    ObjectNode bound = arguments.deepCopy();
    for (Param param : params) {
      if (bound.has(param.name())) {
        param.check(bound.path(param.name()));
      } else if (param.schema().has("default")) {
        bound.set(param.name(), param.schema().path("default"));
      }
    }
    return bound;
  }
}
