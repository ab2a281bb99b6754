package dev.bridle.managed;

import dev.bridle.base.Json;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.profile.Profile;
import dev.bridle.profile.SessionConfig;
import dev.bridle.profile.Tenants;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is stored of a session.
 *
 * @param fields never changed
 */
public record SessionRecord(ObjectNode fields) {
  private static final Pattern NAME = Pattern.compile("(?:bs|ses)_([0-9a-f]{16})");

  /** The address of the server that has its browser. */
  private static final String SERVER = "server";

  private static final String TEMPERATURE = "temperature";

  /** {@code given} are the fields that the caller chose. */
  static SessionRecord starting(
      String subject, Profile profile, ObjectNode given, Settings settings, String server) {
    var own =
        new SessionConfig(
            given.get("config") instanceof ObjectNode config ? config : Json.object());
    String bucket =
        given
            .path("artifactBucketKey")
            .stringValueOpt()
            .or(profile::bucket)
            .orElse(settings.get(ProfileKeys.BUCKET));
    String number = newNumber();
    String now = Tenants.stamp(Instant.now());
    ObjectNode fields =
        Json.object()
            .put("id", "ses_" + number)
            .put("sessionKey", "bs_" + number)
            .setAll(given.deepCopy().removeNulls())
            .put("browserId", profile.id())
            .put("status", "starting")
            .set(
                "config",
                own.withoutCeiling()
                    .over(profile.config())
                    .over(SessionConfig.defaults(settings))
                    .fields())
            .put("artifactBucketKey", bucket)
            .put("eventCount", 0)
            .put("startedAt", now)
            .put("lastActivityAt", now)
            .put(SERVER, server);
    profile.node().ifPresent(node -> fields.put("node", node));
    profile.temperature().ifPresent(value -> fields.put(TEMPERATURE, value));
    return new SessionRecord(Tenants.claim(fields, subject));
  }

  /** 16 hex digits that put a later session before an earlier one. */
  private static String newNumber() {
    long countdown = (1L << 44) - 1 - System.currentTimeMillis();
    return HexFormat.of()
        .toHexDigits(countdown << 20 | ThreadLocalRandom.current().nextInt(1 << 20));
  }

  /** What a session's id and its key have in common. */
  static Optional<String> numberOf(String idOrKey) {
    Matcher name = NAME.matcher(idOrKey);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }

  public String id() {
    return fields.path("id").asString("");
  }

  public String key() {
    return fields.path("sessionKey").asString("");
  }

  /** starting, ready, closed or error. */
  public String status() {
    return fields.path("status").asString("");
  }

  public boolean isLive() {
    return !fields.has("endedAt");
  }

  public SessionConfig config() {
    return new SessionConfig((ObjectNode) fields.path("config"));
  }

  public String bucket() {
    return fields.path("artifactBucketKey").asString("");
  }

  /** What its profile had for the model when it was opened. */
  public @Nullable JsonNode temperature() {
    return fields.get(TEMPERATURE);
  }

  /** For its tenant. */
  public ObjectNode shown() {
    return fields.deepCopy().without(List.of(SERVER, TEMPERATURE));
  }

  String number() {
    return numberOf(key()).orElseThrow();
  }

  String subject() {
    return fields.path("tenantId").asString("");
  }

  String profile() {
    return fields.path("browserId").asString("");
  }

  String server() {
    return fields.path(SERVER).asString("");
  }
}
