package dev.bridle.browser.grid;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.grid.Sessions.Session;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The way back to a context on a Grid. It does not name the Grid, which two servers may know by
 * different names: no other Grid has a session of this id.
 *
 * @param context the driver's own address of it
 */
record GridAddress(Session session, String kind, boolean headed, String context) {
  private static final int FORMAT = 1;

  static boolean isId(String text) {
    return text.matches("[A-Za-z0-9][A-Za-z0-9._-]*");
  }

  /** Empty if it is not the address of anything on a Grid. */
  static Optional<GridAddress> read(String text) {
    JsonNode json;
    try {
      json = Json.parse(text);
    } catch (JacksonException _) {
      return Optional.empty();
    }
    if (json.path("grid").asInt(0) > FORMAT) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "A newer version of Bridle opened this workspace's browser.",
          "Use that version, or another workspace.");
    }
    var session =
        new Session(
            json.path("session").asString(""),
            json.path("version").asString(""),
            json.path("downloads").asString(""),
            true);
    var address =
        new GridAddress(
            session,
            json.path("kind").asString(""),
            json.path("headed").asBoolean(false),
            json.path("context").asString(""));
    return Optional.of(address).filter(_ -> json.has("grid") && isId(session.id()));
  }

  String write() {
    return Json.text(
        Json.object()
            .put("grid", FORMAT)
            .put("session", session.id())
            .put("version", session.version())
            .put("downloads", session.downloads())
            .put("kind", kind)
            .put("headed", headed)
            .put("context", context));
  }
}
