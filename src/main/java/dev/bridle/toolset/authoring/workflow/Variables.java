package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.secret.Redactor;
import dev.bridle.text.Concealed;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * The values of one run or session. Until it is closed, what it has read from the environment is
 * {@link Concealed}, and so is what filters have made of that.
 */
public final class Variables implements AutoCloseable {
  private static final String ENV = "env.";

  private final Function<String, String> environment;
  private final Path outputDir;
  private final ObjectNode given = Json.object();
  private final ObjectNode extracted = Json.object();
  private final Map<String, Concealed.Registration> concealed = new ConcurrentHashMap<>();

  /** {@code environment} throws a {@link Failure} for a variable that is unset or out of bounds. */
  Variables(Function<String, String> environment, Path outputDir) {
    this.environment = environment;
    this.outputDir = outputDir;
  }

  /** These win over all that were given before. */
  public void give(ObjectNode values) {
    given.setAll(values);
  }

  /** Conceals what the steps will read, before any of them takes a picture of it. */
  void foresee(JsonNode steps) {
    for (String name : Placeholders.namesIn(steps)) {
      try {
        if (name.startsWith(ENV)) {
          conceal(environment.apply(name.substring(ENV.length())));
        }
      } catch (Failure _) {
        // The step that needs it fails.
      }
    }
  }

  void store(String name, JsonNode value) {
    extracted.set(name, value);
  }

  /** All that steps have stored, masked. */
  ObjectNode extracted() {
    return (ObjectNode) Concealed.maskData(extracted);
  }

  WorkflowStep fill(WorkflowStep step) {
    ObjectNode known =
        Json.object().setAll(step.part("variables").json()).setAll(extracted).setAll(given);
    known.put("outputDir", outputDir.toString()).set("extractedData", extracted);
    ObjectNode written = step.json().deepCopy().without("variables");
    return new WorkflowStep(
        (ObjectNode) Placeholders.fill(written, placeholder -> valueOf(placeholder, known)));
  }

  @Override
  public void close() {
    concealed.values().forEach(Concealed.Registration::close);
  }

  private Optional<String> valueOf(Placeholders.Placeholder placeholder, ObjectNode known) {
    String name = placeholder.name();
    boolean secret = name.startsWith(ENV);
    JsonNode value =
        secret
            ? StringNode.valueOf(conceal(environment.apply(name.substring(ENV.length()))))
            : lookUp(name, known);
    for (Placeholders.Use use : placeholder.uses()) {
      value = Filters.apply(use, value);
      if (secret) {
        conceal(Filters.textOf(value));
      }
    }
    return value.isMissingNode() ? Optional.empty() : Optional.of(Filters.textOf(value));
  }

  private static JsonNode lookUp(String name, ObjectNode known) {
    if (known.has(name)) {
      return known.path(name);
    }
    JsonNode value = known;
    for (String key : name.replace("]", "").split("[.\\[]", -1)) {
      value =
          value.isArray() && key.matches("\\d{1,9}")
              ? value.path(Integer.parseInt(key))
              : value.path(key);
    }
    return value;
  }

  private String conceal(String value) {
    concealed.computeIfAbsent(value, _ -> Concealed.register(new Redactor(List.of(value))));
    return value;
  }
}
