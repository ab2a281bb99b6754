package dev.bridle.store;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A kind of stored value.
 *
 * @param kind lower-case letters and dashes
 * @param version what this program writes. It may be handed older ones, and never a newer one
 */
public record Format(String kind, int version) {
  /** Gives the version of a stored value back, unless that is newer than this one. */
  public int known(long stored) {
    if (stored > version) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The stored %s data has version %d, from a newer Bridle; this one knows up to %d."
              .formatted(kind, stored, version),
          "Upgrade, or choose another data.dir or redis.prefix. Nothing was changed.");
    }
    return (int) stored;
  }

  /** Reads a stored value. */
  public JsonNode parse(String text) {
    try {
      return Json.parse(text);
    } catch (JacksonException _) {
      // Without the cause, which quotes what may be a login.
      throw new Failure(
          ErrorCode.STORE_UNAVAILABLE,
          "The stored " + kind + " data is damaged: it is not JSON.",
          "Restore the store from a backup, or delete that entry.");
    }
  }
}
