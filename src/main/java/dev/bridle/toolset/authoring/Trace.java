package dev.bridle.toolset.authoring;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.secret.Redactor;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.workflow.Placeholders;
import dev.bridle.toolset.authoring.workflow.Player;
import dev.bridle.toolset.authoring.workflow.Project;
import dev.bridle.toolset.authoring.workflow.Replay;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A session's record, one line for each event, without typed text and scripts. */
final class Trace {
  /** Keys whose values are the page's structure or Bridle's own, and not text that was typed. */
  private static final Set<String> STRUCTURAL =
      Set.of("timestamp", "ref", "id", "frame", "tag", "role", "type", "selector", "savedTo");

  private final String sessionId;
  private final Path file;
  private final ArrayNode records = Json.array();
  private final Set<String> typed = new HashSet<>();
  private Redactor echoes = new Redactor(typed);

  Trace(String sessionId, Project project) {
    this.sessionId = sessionId;
    this.file = project.place("output/authoring/" + sessionId + "/trace.jsonl");
  }

  Path file() {
    return file;
  }

  synchronized ArrayNode records() {
    return records.deepCopy();
  }

  /** From now on this is redacted wherever a page shows it. */
  synchronized void noteTyped(String text) {
    if (typed.add(text)) {
      echoes = new Redactor(typed);
    }
  }

  /** A step without its typed text, unless that is one placeholder. It need not be a valid step. */
  static JsonNode withoutTyping(JsonNode step) {
    if (!(step.deepCopy() instanceof ObjectNode copy) || !is(Kind.TYPE, step)) {
      return step;
    }
    if (copy.has("text") && !Placeholders.isOne(copy.path("text").asString(""))) {
      copy.put("text", Player.REDACTED);
    }
    if (copy.path("variables") instanceof ObjectNode variables) {
      List.copyOf(variables.propertyNames()).forEach(name -> variables.put(name, Player.REDACTED));
    }
    return copy;
  }

  void add(String kind, String url, ObjectNode metadata) {
    write(kind, url, Json.object().set("metadata", metadata));
  }

  synchronized void addObservation(ObjectNode observation) {
    write(
        "observation",
        observation.path("url").asString(),
        Json.object().set("observation", redacted(observation)));
  }

  /** {@code outcome} is the result of browser_perform. */
  synchronized void addAction(ObjectNode outcome) {
    ObjectNode fields = outcome.deepCopy().without("recorded");
    for (String key : List.of("result", "error", "observation")) {
      if (fields.has(key)) {
        fields.set(key, redacted(fields.path(key)));
      }
    }
    boolean script = is(Kind.EVAL, fields.path("step"));
    if (script && fields.path("step") instanceof ObjectNode step) {
      Stream.of("script", "code").filter(step::has).forEach(key -> step.put(key, Player.REDACTED));
    }
    if (script && fields.path("error").asString("").startsWith(ErrorCode.SCRIPT_ERROR.name())) {
      fields.put("error", ErrorCode.SCRIPT_ERROR + ": " + Player.REDACTED);
    }
    if ((script || is(Kind.TYPE, fields.path("step"))) && fields.path("success").asBoolean()) {
      fields.put("result", Player.REDACTED);
    }
    write("action", outcome.path("observation").path("url").asString(), fields);
  }

  private synchronized void write(String kind, String url, ObjectNode fields) {
    ObjectNode record =
        Json.object().put("sequence", records.size() + 1).put("timestamp", Replay.now());
    record.put("sessionId", sessionId).put("kind", kind);
    if (!url.isEmpty()) {
      record.put("url", Player.redact(Concealed.mask(url), echoes));
    }
    record.setAll(fields);
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.writeString(
          file,
          Texts.wellFormed(Json.text(record)) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Project.unwritable(file, e);
    }
    records.add(record);
  }

  private JsonNode redacted(JsonNode json) {
    if (json.isString()) {
      return StringNode.valueOf(Player.redact(json.asString(), echoes));
    }
    if (json.isArray()) {
      return Json.array().addAll(json.valueStream().map(this::redacted).toList());
    }
    if (!json.isObject()) {
      return json;
    }
    ObjectNode copy = Json.object();
    json.forEachEntry(
        (key, value) -> copy.set(key, STRUCTURAL.contains(key) ? value : redacted(value)));
    return copy;
  }

  private static boolean is(Kind kind, JsonNode step) {
    return Kind.of(step).equals(Optional.of(kind));
  }
}
