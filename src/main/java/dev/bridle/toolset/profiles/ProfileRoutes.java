package dev.bridle.toolset.profiles;

import dev.bridle.action.Arguments;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.profile.Profile;
import dev.bridle.server.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The routes under {@code /browsers}. */
record ProfileRoutes(ManagedSessions sessions) {
  private static final Duration STORE_TIME = Duration.ofSeconds(20);
  private static final String ONE = " /browsers/{idOrKey}";

  List<Endpoint> endpoints() {
    return List.of(
        new Endpoint(
            "POST /browsers",
            "CreateProfile",
            "Makes a profile.",
            "NewProfile",
            201,
            "OneProfile",
            asked -> one(sessions.profiles().create(asked.subject(), fields(asked), deadline()))),
        new Endpoint(
            "GET /browsers",
            "ListProfiles",
            "Lists profiles, the newest first.",
            "ProfileQuery",
            200,
            "Profiles",
            this::list),
        new Endpoint(
            "GET" + ONE,
            "GetProfile",
            "Gives a profile.",
            "",
            200,
            "OneProfile",
            asked -> one(profile(asked))),
        new Endpoint(
            "PATCH" + ONE,
            "UpdateProfile",
            "Replaces the given fields. null removes one.",
            "ProfileChange",
            200,
            "OneProfile",
            this::update),
        new Endpoint(
            "DELETE" + ONE,
            "DeleteProfile",
            "Deletes a profile that has no session records.",
            "",
            204,
            "",
            this::delete));
  }

  /** Whether any of these fields holds what a query's {@code search} asks for. */
  static boolean isFound(JsonNode query, JsonNode record, String... fields) {
    String wanted = query.path("search").asString("").toLowerCase(Locale.ROOT);
    return Stream.of(fields)
        .anyMatch(name -> record.path(name).asString("").toLowerCase(Locale.ROOT).contains(wanted));
  }

  static Deadline deadline() {
    return Deadline.in(STORE_TIME);
  }

  private JsonNode list(Endpoint.Asked asked) {
    ObjectNode query = asked.input();
    ObjectNode reply = Json.object();
    reply
        .putArray("browsers")
        .addAll(
            sessions.profiles().list(asked.subject(), deadline()).stream()
                .map(Profile::fields)
                .filter(each ->
                    !query.has("status") || query.path("status").equals(each.path("status")))
                .filter(each -> isFound(query, each, "name", "key", "description"))
                .toList());
    return reply;
  }

  private JsonNode update(Endpoint.Asked asked) {
    ObjectNode fields = fields(asked);
    for (String name : List.of("name", "key", "status")) {
      Arguments.require(
          !fields.path(name).isNull(),
          name + " cannot be removed.",
          "Give another, or leave it out.");
    }
    return one(
        sessions.profiles().update(asked.subject(), asked.part("idOrKey"), fields, deadline()));
  }

  private @Nullable JsonNode delete(Endpoint.Asked asked) {
    Profile profile = profile(asked);
    if (!sessions
        .list(asked.subject(), new ManagedSessions.Filter(null, profile.id(), _ -> true), 1)
        .isEmpty()) {
      throw new Refusal(
          409,
          ErrorCode.BLOCKED,
          "The profile " + profile.key() + " still has session records.",
          "Delete those first, or disable it.");
    }
    sessions.profiles().delete(asked.subject(), profile.id(), deadline());
    return null;
  }

  private ObjectNode fields(Endpoint.Asked asked) {
    ObjectNode body = asked.body();
    body.path("name").stringValueOpt().ifPresent(name -> body.put("name", name.strip()));
    Bodies.checked(asked.endpoint().request(), body)
        .path("artifactBucketKey")
        .stringValueOpt()
        .ifPresent(sessions.artifacts()::require);
    return body;
  }

  private Profile profile(Endpoint.Asked asked) {
    return sessions.profiles().get(asked.subject(), asked.part("idOrKey"), deadline());
  }

  private static JsonNode one(Profile profile) {
    return Json.object().set("browser", profile.fields());
  }
}
