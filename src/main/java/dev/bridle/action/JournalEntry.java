package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.workspace.Workspace;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A step that has ended. {@code error} is null if it succeeded. */
record JournalEntry(
    Step step,
    Workspace workspace,
    String subject,
    Oversight oversight,
    Instant time,
    long nanos,
    @Nullable ErrorCode error,
    @Nullable Effects effects,
    Told told) {

  private static final int LONGEST_TEXT = 4000;
  private static final int LONGEST_ARGUMENTS = 16_000;

  /** The names of arguments, options and fields that hold what lets someone in. */
  private static final String SENSITIVE =
      "(?s).*(passw|passcode|passphrase|secret|token|api.?key|credential|\\botp\\b|one.?time"
          + "|authorization|cookie|storage|proxy|headers).*|data|content";

  static JournalEntry of(
      Step step,
      Call call,
      Instant time,
      long nanos,
      @Nullable ErrorCode error,
      @Nullable Record result,
      Told told) {
    Effects effects = result instanceof Effects caused ? caused : null;
    Optional.ofNullable(call.oversight().footprint())
        .ifPresent(footprint -> footprint.end(call.browser()));
    return new JournalEntry(
        step,
        call.workspace(),
        call.caller().subject(),
        call.oversight(),
        time,
        nanos,
        error,
        effects,
        told);
  }

  /** As it is stored. {@code whole} is false if the arguments are not all as they were given. */
  ObjectNode json() {
    ObjectNode given = step.arguments().deepCopy().without(step.unknown());
    given.remove(Set.of("workspace", "confirmed"));
    ObjectNode kept = arguments(given);
    String url = effects == null ? null : effects.url();
    ObjectNode json =
        Json.object()
            .put("time", time.truncatedTo(ChronoUnit.MILLIS).toString())
            .put("caller", subject)
            .put("tool", step.name())
            .set("arguments", kept)
            .put("whole", kept.equals(given))
            .put("ms", nanos / 1_000_000)
            .put("outcome", error == null ? "ok" : error.name())
            .put("url", url == null ? null : text(url))
            .put("within", oversight.within())
            .put("confirmed_by", oversight.confirmer());
    Footprint footprint = oversight.footprint();
    if (footprint != null && error == null) {
      json.set(
          Journal.FOOTPRINT,
          workspace
              .seal()
              .seal(footprint.json(given, effects), Journal.FOOTPRINT + " " + workspace.key()));
    }
    // Words about an argument that is not kept may quote it, whole or in part.
    ObjectNode said = (kept.equals(given) ? told : told.wordless()).json(oversight.withheld());
    if (!said.isEmpty()) {
      json.set(Journal.TOLD, workspace.seal().seal(said, Journal.TOLD + " " + workspace.key()));
    }
    return json.removeNulls();
  }

  private ObjectNode arguments(ObjectNode given) {
    ObjectNode kept = Json.object();
    for (var argument : given.properties()) {
      String name = argument.getKey();
      JsonNode value = argument.getValue();
      if (step.spec().nests() && name.equals("steps")) {
        // Each step has an entry of its own, made with what it found out about its fields.
        ArrayNode tools = kept.putArray(name);
        value.valueStream().forEach(each -> tools.add(text(each.path("tool").asString(""))));
      } else if (name.equals("max_tokens") || (name.equals("secret") && isReference(value))) {
        kept.set(name, value);
      } else {
        kept.set(name, clean(value, isSensitive(name) || isWithheld(name)));
      }
    }
    return Json.text(kept).length() <= LONGEST_ARGUMENTS ? kept : Json.object();
  }

  /** A secret that was not found may be a password in the wrong argument. */
  private boolean isReference(JsonNode value) {
    return error == null
        || (error != ErrorCode.NOT_FOUND
            && value.asString("").matches("[\\w.-]{1,200}\\.[\\w-]{1,200}"));
  }

  /**
   * Files are left out. A step that failed or typed nothing may not have seen that a value is a
   * password.
   */
  private boolean isWithheld(String name) {
    return switch (step.name() + " " + name) {
      case "upload text", "logins text" -> true;
      case "fill value", "fill fields", "type text" -> error != null;
      case "flow params" ->
          error != null
              || !step.arguments().path("action").asString("").strip().equalsIgnoreCase("run");
      default -> false;
    };
  }

  private JsonNode clean(JsonNode given, boolean hidden) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    JsonNode value = unquoted(given);
    if (value.isArray()) {
      return nodes.arrayNode().addAll(value.valueStream().map(it -> clean(it, hidden)).toList());
    }
    if (value.isObject()) {
      ObjectNode kept = Json.object();
      for (var member : value.properties()) {
        kept.set(
            text(member.getKey()),
            clean(member.getValue(), hidden || isSensitive(member.getKey())));
      }
      return kept;
    }
    if (value.isBoolean() || value.isNull()) {
      return value;
    }
    String text = value.asString("");
    String kept = hidden || oversight.withheld().contains(text) ? Concealed.MASK : text(text);
    return kept.equals(text) ? value : nodes.stringNode(kept);
  }

  /** An object may come as text, and is then no less worth looking into. */
  static JsonNode unquoted(JsonNode value) {
    try {
      return value.asString("").strip().startsWith("{") ? Json.parse(value.asString()) : value;
    } catch (JacksonException _) {
      return value;
    }
  }

  private static boolean isSensitive(String name) {
    return Texts.shorten(name, 200).toLowerCase(Locale.ROOT).matches(SENSITIVE);
  }

  private static String text(String text) {
    String kept =
        Concealed.mask(
            text.length() > LONGEST_TEXT
                ? Texts.shorten(text, LONGEST_TEXT) + Concealed.MASK
                : text);
    return Concealed.maskLogins(kept);
  }
}
