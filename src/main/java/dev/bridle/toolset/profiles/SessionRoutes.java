package dev.bridle.toolset.profiles;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Json;
import dev.bridle.managed.Artifacts;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.managed.SessionRecord;
import dev.bridle.profile.Profile;
import dev.bridle.server.http.Departure;
import dev.bridle.toolset.profiles.Order.Purpose;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The routes under {@code /sessions}. A session's id and its key may stand for each other. */
record SessionRoutes(ManagedSessions sessions, Operator operator) {
  private static final String ONE = " /sessions/{session}";

  /** What some builds of Console call each status. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "pending",
          "starting",
          "idle",
          "ready",
          "running",
          "ready",
          "expired",
          "closed",
          "errored",
          "error");

  List<Endpoint> endpoints() {
    return List.of(
        new Endpoint(
            "POST /sessions",
            "OpenSession",
            "Opens a session, once there is a place for it.",
            "NewSession",
            201,
            "OneSession",
            this::open),
        new Endpoint(
            "GET /sessions",
            "ListSessions",
            "Lists sessions, the newest first.",
            "SessionQuery",
            200,
            "Sessions",
            this::list),
        new Endpoint(
            "DELETE /sessions/by-id/{session}",
            "DeleteSession",
            "Closes a session, and erases its record and its events.",
            "",
            200,
            "Deleted",
            asked -> {
              sessions.delete(session(asked));
              return Json.object().put("deleted", true);
            }),
        new Endpoint(
            "GET" + ONE,
            "GetSession",
            "Gives a session.",
            "",
            200,
            "OneSession",
            asked -> one(session(asked))),
        new Endpoint(
            "DELETE" + ONE,
            "CloseSession",
            "Closes a session's browser.",
            "",
            200,
            "Closed",
            asked -> Json.object().put("closed", sessions.close(session(asked), "manual"))),
        new Endpoint(
            "GET" + ONE + "/events",
            "ListEvents",
            "Lists a session's events, the oldest first.",
            "EventQuery",
            200,
            "Events",
            this::events),
        new Endpoint(
            "POST" + ONE + "/actions",
            "Act",
            "Does one action, and gives the page.",
            "Action",
            200,
            "OneResult",
            asked -> wrapped(perform(asked, Order.ofAction(asked.body())))),
        new Endpoint(
            "POST" + ONE + "/extract",
            "Extract",
            "Reads elements, and may have the profile's model make data of them.",
            "extract",
            200,
            "OneResult",
            asked -> wrapped(perform(asked, Order.of("extract", asked.body(), Purpose.ROUTE)))),
        new Endpoint(
            "GET" + ONE + "/snapshot",
            "Snapshot",
            "Gives the page as YAML.",
            "",
            200,
            "Page",
            asked ->
                bare(
                    asked,
                    Order.of("snapshot", Json.object(), Purpose.ROUTE),
                    "ariaSnapshot",
                    "url")),
        new Endpoint(
            "POST" + ONE + "/screenshot",
            "Screenshot",
            "Keeps a picture as an artifact.",
            "NewScreenshot",
            201,
            "Made",
            asked -> bare(asked, screenshot(asked, Purpose.ROUTE), "artifact", "eventId")),
        new Endpoint(
            "GET" + ONE + "/screenshot/live",
            "LiveScreenshot",
            "Gives a picture, and keeps nothing.",
            "LiveQuery",
            200,
            "image/png image/jpeg",
            this::preview),
        new Endpoint(
            "POST" + ONE + "/pdf",
            "Pdf",
            "Keeps the page as a PDF artifact.",
            "pdf",
            201,
            "Made",
            asked ->
                bare(asked, Order.of("pdf", asked.body(), Purpose.ROUTE), "artifact", "eventId")));
  }

  /** It has a whole path, and no prefix. */
  Endpoint download() {
    return new Endpoint(
        "GET " + Artifacts.ROUTE,
        "DownloadArtifact",
        "Gives an artifact.",
        "",
        200,
        "image/png image/jpeg application/pdf",
        asked -> {
          Artifacts.Found found =
              sessions
                  .artifacts()
                  .find(asked.subject(), asked.part("bucketKey"), asked.part("objectKey"));
          asked
              .http()
              .result(found.content().open())
              .contentType(found.contentType())
              .header(
                  "Content-Disposition",
                  "attachment; filename=\"" + asked.part("objectKey") + "\"");
          return null;
        });
  }

  private JsonNode open(Endpoint.Asked asked) {
    ObjectNode given = asked.input();
    var client = new Departure(asked.http());
    return one(
        sessions.open(
            asked.caller(), given.path("browserId").asString(), given, () -> !client.hasLeft()));
  }

  private JsonNode list(Endpoint.Asked asked) {
    ObjectNode query = asked.input();
    String status = query.path("status").stringValue(null);
    var filter =
        new ManagedSessions.Filter(
            status == null ? null : SYNONYMS.getOrDefault(status, status),
            query
                .path("browserId")
                .stringValueOpt()
                .map(name -> profileId(asked, name))
                .orElse(null),
            each ->
                (!query.has("agentId")
                        || query.path("agentId").equals(each.fields().path("agentId")))
                    && ProfileRoutes.isFound(
                        query, each.fields(), "name", "sessionKey", "agentKey", "currentUrl"));
    ObjectNode reply = Json.object();
    reply
        .putArray("sessions")
        .addAll(
            sessions.list(asked.subject(), filter, query.path("limit").asInt()).stream()
                .map(SessionRecord::shown)
                .toList());
    return reply;
  }

  /** A name that no profile has matches no session. */
  private String profileId(Endpoint.Asked asked, String idOrKey) {
    return sessions
        .profiles()
        .find(asked.subject(), idOrKey, ProfileRoutes.deadline())
        .map(Profile::id)
        .orElse(idOrKey);
  }

  private JsonNode events(Endpoint.Asked asked) {
    ObjectNode query = asked.input();
    ObjectNode reply = Json.object();
    reply
        .putArray("events")
        .addAll(
            sessions.events(
                session(asked), query.path("skip").asLong(), query.path("limit").asInt()));
    return reply;
  }

  private @Nullable JsonNode preview(Endpoint.Asked asked) {
    Order order = screenshot(asked, Purpose.PREVIEW);
    byte[] image = Base64.getDecoder().decode(perform(asked, order).path("image").asString());
    asked
        .http()
        .contentType("image/" + order.text("imageType"))
        .header("Content-Disposition", "inline")
        .result(image);
    return null;
  }

  /** Among actions, {@code type} says which action it is. */
  private static Order screenshot(Endpoint.Asked asked, Purpose purpose) {
    ObjectNode fields = asked.input();
    return Order.of("screenshot", fields.set("imageType", fields.remove("type")), purpose);
  }

  /** These fields of a result with no wrapper, unless it is a failure. */
  private JsonNode bare(Endpoint.Asked asked, Order order, String... fields) {
    ObjectNode result = perform(asked, order);
    if (result.path("ok").asBoolean()) {
      return result.retain(fields);
    }
    asked.http().status(200);
    return wrapped(result);
  }

  private ObjectNode perform(Endpoint.Asked asked, Order order) {
    return operator.perform(session(asked), order, new Cancellation());
  }

  private SessionRecord session(Endpoint.Asked asked) {
    return sessions.get(asked.subject(), asked.part("session"));
  }

  private static JsonNode wrapped(ObjectNode result) {
    return Json.object().set("result", result);
  }

  private static JsonNode one(SessionRecord session) {
    return Json.object().set("session", session.shown());
  }
}
