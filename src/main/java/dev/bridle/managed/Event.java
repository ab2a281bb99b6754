package dev.bridle.managed;

import dev.bridle.base.Json;
import dev.bridle.profile.Tenants;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One thing that was done in a session. All that is put in it is made fit to be kept. */
public final class Event {
  private static final int LONGEST_TEXT = 2000;
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)\\b(?:(?:https?|wss?)://|data:)[^\\s\"]*+");

  private static final Pattern OPAQUE =
      Pattern.compile("(?i)data:|javascript:|(?!about:)[a-z][a-z0-9+.-]{0,30}:(?!//)");

  private final ObjectNode fields = Json.object();
  private final long startNanos = System.nanoTime();

  /** Its duration counts from now. */
  public Event(String type) {
    fields.put("type", type).put("status", "success");
  }

  public Event at(@Nullable String url) {
    fields.put("url", url == null ? null : bare(url));
    return this;
  }

  public Event on(@Nullable String selector, @Nullable String ref) {
    fields
        .put("selector", selector == null ? null : text(selector))
        .put("ref", ref == null ? null : text(ref));
    return this;
  }

  public Event with(String name, JsonNode value) {
    fields.withObjectProperty("data").set(name, Concealed.maskData(value));
    return this;
  }

  public Event with(String name, String value) {
    return with(name, Json.orNull(text(value)));
  }

  /** Keeps only the length of what was typed. */
  public Event withTyped(String name, String typed) {
    return with(name, "[redacted:" + typed.length() + " chars]");
  }

  public Event made(Artifacts.Artifact artifact) {
    fields.set("artifact", artifact.toJson());
    return this;
  }

  public Event failed(String message) {
    fields.put("status", "error").put("errorMessage", text(message));
    return this;
  }

  ObjectNode toJson() {
    return fields
        .deepCopy()
        .removeNulls()
        .put("durationMs", (System.nanoTime() - startNanos) / 1_000_000)
        .put("createdAt", Tenants.stamp(Instant.now()));
  }

  static String text(String text) {
    return Texts.shorten(
        ADDRESS
            .matcher(Concealed.mask(text))
            .replaceAll(url -> Matcher.quoteReplacement(bare(url.group()))),
        LONGEST_TEXT);
  }

  /**
   * Without a login, a query and a fragment. One like {@code data:} or {@code javascript:} is all
   * content.
   */
  private static String bare(String url) {
    String safe = Concealed.storable(url.strip());
    Matcher opaque = OPAQUE.matcher(safe);
    return opaque.lookingAt()
        ? opaque.group()
        : Texts.shorten(
            safe.replaceFirst("(?s)[?#].*", "").replaceFirst("(?<=://)[^/]*@", ""), LONGEST_TEXT);
  }
}
