package dev.bridle.profile;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.util.Optional;
import java.util.OptionalDouble;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tenant's named defaults.
 *
 * @param fields as they are stored and shown; never changed
 */
public record Profile(ObjectNode fields) {
  public String id() {
    return fields.path("id").asString("");
  }

  public String key() {
    return fields.path("key").asString("");
  }

  public boolean isActive() {
    return fields.path("status").asString("").equals("active");
  }

  public SessionConfig config() {
    return new SessionConfig(
        fields.get("defaultSessionConfig") instanceof ObjectNode given ? given : Json.object());
  }

  public Optional<String> bucket() {
    return fields.path("artifactBucketKey").stringValueOpt();
  }

  public OptionalDouble temperature() {
    return fields.path("defaultRunOptions").path("temperature").doubleValueOpt();
  }

  /** The Grid node that it is pinned to. */
  public Optional<String> node() {
    return fields.path("node").stringValueOpt();
  }

  /** What it says of a browser, as a workspace's options. */
  public ObjectNode options() {
    return optionsWith(config());
  }

  /** As {@link #options}, with a config that was made from its own. */
  public ObjectNode optionsWith(SessionConfig config) {
    ObjectNode options = config.options();
    node().ifPresent(node -> options.put("node", node));
    fields.path("defaultModelKey").stringValueOpt().ifPresent(model -> options.put("model", model));
    return options;
  }

  public Profile requireActive() {
    if (!isActive()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The profile " + key() + " is disabled.",
          "Set its status to active, or use another.");
    }
    return this;
  }
}
