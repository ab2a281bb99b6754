package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.KeyPolicy;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A named key, as it is stored.
 *
 * @param id random, so that a later key of the same name inherits no workspace
 * @param digest of the token. That is 256 random bits, so a slow hash would add nothing
 * @param issued when the token was made
 */
public record ApiKey(
    String name, String id, String digest, Instant issued, boolean revoked, KeyPolicy policy) {

  /** Whether the token is good. */
  public enum State {
    ACTIVE,
    REVOKED,
    EXPIRED
  }

  public Identity identity() {
    return Identity.from("key", name + "." + id, policy.grant());
  }

  public Optional<Instant> expiry() {
    return policy.lifetime().map(issued::plus);
  }

  public State state(Instant now) {
    if (revoked) {
      return State.REVOKED;
    }
    return expiry().filter(end -> !now.isBefore(end)).isPresent() ? State.EXPIRED : State.ACTIVE;
  }

  JsonNode toJson() {
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("sha256", digest)
            .put("issued", issued.toString())
            .put("revoked", revoked);
    policy.rules().forEach(json.putObject("rules")::put);
    return json;
  }

  /** Nothing has a default, since a part that went missing would grant too much. */
  static ApiKey from(String name, JsonNode json) {
    try {
      Map<String, String> rules = new LinkedHashMap<>();
      json.required("rules")
          .asObject()
          .forEachEntry((rule, text) -> rules.put(rule, text.stringValue()));
      return new ApiKey(
          name,
          json.required("id").stringValue(),
          json.required("sha256").stringValue(),
          Instant.parse(json.required("issued").stringValue()),
          json.required("revoked").booleanValue(),
          new KeyPolicy(rules));
    } catch (JacksonException | DateTimeException e) {
      throw new Failure(
          ErrorCode.STORE_UNAVAILABLE,
          "The record of the key " + name + " is damaged.",
          "Erase it with: bridle keys remove " + name,
          e);
    }
  }
}
