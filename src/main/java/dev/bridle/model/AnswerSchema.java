package dev.bridle.model;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import dev.bridle.text.Watched;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A caller's JSON Schema. It makes Bridle fetch nothing, and the work of checking is bounded,
 * however its references and patterns are made.
 */
final class AnswerSchema {
  private static final int LONGEST = 32_000;
  private static final int MOST_STEPS = 2_000_000;
  private static final int MOST_PATTERN_STEPS = 20_000_000;
  private static final int DEEPEST = 200;
  private static final int MOST_PROBLEMS = 10;

  private final Schema schema;
  private int patternSteps;

  /** Throws if it is not a usable schema, so that no model is paid for nothing. */
  AnswerSchema(ObjectNode json) {
    if (Json.text(json).length() > LONGEST) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The schema is longer than " + LONGEST + " characters.",
          "Ask for less at a time.");
    }
    checkReferences(json);
    SchemaRegistry registry = registry();
    var dialect =
        json.has("$schema")
            ? SpecificationVersion.fromDialectId(dialectId(json))
                .or(() -> SpecificationVersion.fromDialectId(dialectId(json) + "#"))
                .orElseThrow(() -> unusable("its $schema is not a known draft"))
            : SpecificationVersion.DRAFT_2020_12;
    List<String> flaws =
        problems(registry.getSchema(SchemaLocation.of(dialect.getDialectId())), json);
    if (!flaws.isEmpty()) {
      throw unusable(flaws.getFirst());
    }
    try {
      schema = registry.getSchema(json.deepCopy().put("$schema", dialect.getDialectId()));
    } catch (RuntimeException e) {
      throw unusable(String.valueOf(e.getMessage()));
    }
    // Compiles the patterns, and meets a reference that only leads to itself.
    var _ = problems(Json.object());
  }

  /** The first few ways in which a value does not fit. */
  List<String> problems(JsonNode value) {
    return problems(schema, value);
  }

  private List<String> problems(Schema against, JsonNode value) {
    patternSteps = 0;
    try {
      var context = against.createExecutionContext();
      context.executionConfig(
          limits -> limits.maxEvaluationSteps(MOST_STEPS).maxEvaluationDepth(DEEPEST));
      against.validate(context, value);
      return context.getErrors().stream()
          .limit(MOST_PROBLEMS)
          .map(error -> Texts.shorten(error.getInstanceLocation() + ": " + error.getMessage(), 200))
          .toList();
    } catch (Failure e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw unusable(e.getMessage() != null ? e.getMessage() : "it is nested too deeply");
    }
  }

  private SchemaRegistry registry() {
    var config =
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .pathType(PathType.JSON_PATH)
            .preloadSchema(false)
            .formatAssertionsEnabled(true)
            .regularExpressionFactory(this::bounded)
            .build();
    return SchemaRegistry.withDefaultDialect(
        SpecificationVersion.DRAFT_2020_12,
        builder ->
            builder
                .schemaRegistryConfig(config)
                .schemaLoader(loader -> loader.fetchRemoteResources(false)));
  }

  private RegularExpression bounded(String source) {
    Pattern pattern = Pattern.compile(source);
    return text -> pattern.matcher(new Watched(text, this::countStep)).find();
  }

  private static String dialectId(ObjectNode json) {
    return json.path("$schema").asString("").replaceFirst("#$", "");
  }

  private static void checkReferences(ObjectNode json) {
    for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
      for (JsonNode reference : json.findValues(keyword)) {
        String to = reference.isString() ? reference.asString() : "#";
        boolean isPlainPointer = to.startsWith("#/") && !to.contains("%");
        if (!to.startsWith("#") || (isPlainPointer && json.at(to.substring(1)).isMissingNode())) {
          throw unusable("the reference " + Texts.quote(to) + " leads to no part of it");
        }
      }
    }
  }

  private static Failure unusable(String why) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The schema cannot be used: "
            + Texts.shorten(why.lines().findFirst().orElse(""), 300)
            + ".",
        "Give one JSON Schema that is whole in itself.");
  }

  private void countStep() {
    if (++patternSteps > MOST_PATTERN_STEPS) {
      throw unusable("one of its patterns takes too long to match");
    }
  }
}
