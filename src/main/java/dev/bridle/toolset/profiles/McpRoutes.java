package dev.bridle.toolset.profiles;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.managed.Peers;
import dev.bridle.profile.Profile;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.SessionKeeper;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import dev.bridle.server.mcp.EventStreams;
import dev.bridle.server.mcp.KeptSessions;
import dev.bridle.server.mcp.StreamableHttp;
import io.javalin.http.Context;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * MCP for each profile, over HTTP+SSE and over Streamable HTTP. The id of a stream ends in the
 * address of the server that holds it, to which any other passes its messages.
 */
final class McpRoutes {
  private static final String ROOT = " /{browserKey}/mcp";
  private static final String TOPIC = "mcp-message";
  private static final int UNKNOWN_PROFILE = -32001;
  private static final int DISABLED_PROFILE = -32002;
  private static final int INVALID_PARAMS = -32602;

  private final ManagedSessions sessions;
  private final Peers peers;
  private final Bindings bindings;
  private final Settings settings;
  private final Lazy<EventStreams> streams;
  private final Lazy<StreamableHttp> streamable;

  McpRoutes(ManagedSessions sessions, Bindings bindings, Toolset tools, Settings settings) {
    this.sessions = sessions;
    this.peers = sessions.peers();
    this.bindings = bindings;
    this.settings = settings;
    this.streams = new Lazy<>(() -> new EventStreams(tools));
    this.streamable =
        new Lazy<>(
            () -> new StreamableHttp(tools, List.of(), settings.find(Keys.AUTH_TOKEN).orElse("")));
    peers.answer(TOPIC, letter -> Json.object().put("taken", deliverHere(letter)));
  }

  List<Endpoint> endpoints() {
    return List.of(
        new Endpoint(
            "GET" + ROOT + "/sse",
            "OpenMcpStream",
            "MCP over HTTP+SSE: the stream, whose first event says where to post.",
            "",
            200,
            "text/event-stream",
            this::stream),
        new Endpoint(
            "POST" + ROOT + "/message",
            "PostMcpMessage",
            "MCP over HTTP+SSE: a message. With a live stream it gets 202, and is answered there.",
            "McpQuery",
            200,
            "Message",
            this::message),
        new Endpoint(
            "POST" + ROOT,
            "PostMcp",
            "MCP over Streamable HTTP.",
            "",
            200,
            "Message",
            asked -> {
              kept(asked, active(asked)).post(asked.http(), asked.subject(), asked.bytes());
              return null;
            }),
        new Endpoint(
            "DELETE" + ROOT,
            "EndMcp",
            "Ends a Streamable HTTP session, and closes its browser.",
            "",
            204,
            "",
            asked -> {
              kept(
                      asked,
                      sessions
                          .profiles()
                          .get(asked.subject(), asked.part("browserKey"), ProfileRoutes.deadline()))
                  .delete(asked.http(), asked.subject());
              return null;
            }));
  }

  private @Nullable JsonNode stream(Endpoint.Asked asked) {
    Context http = asked.http();
    String id = UUID.randomUUID() + "." + peers.address();
    Caller caller = Bindings.in(asked.caller(), active(asked).id(), id);
    String base =
        settings
            .find(AuthKeys.PUBLIC_BASE_URL)
            .map(URI::toString)
            .orElse("http://" + http.header("Host"));
    String endpoint = base + http.path().replaceFirst("/sse/?$", "/message") + "?sessionId=" + id;
    try (Peers.Stay _ = peers.stay()) {
      streams
          .get()
          .hold(http.header("X-Mcp-Session-Id", id), Bindings.key(caller), caller, endpoint);
      bindings.end(caller);
    } catch (Failure _) {
      // The client has gone, and a browser that could not be closed now closes when idle.
    }
    return null;
  }

  private @Nullable JsonNode message(Endpoint.Asked asked) {
    String id = asked.input().path("sessionId").asString("");
    JsonNode message;
    try {
      message = WireJson.read(asked.bytes());
    } catch (Failure e) {
      return EventStreams.unreadable(e);
    }
    Profile profile =
        sessions
            .profiles()
            .find(asked.subject(), asked.part("browserKey"), ProfileRoutes.deadline())
            .orElse(null);
    if (profile == null) {
      return EventStreams.error(
          message,
          UNKNOWN_PROFILE,
          "There is no profile " + Faults.quote(asked.part("browserKey")) + ".");
    }
    Caller caller = Bindings.in(asked.caller(), profile.id(), id);
    JsonNode refusal =
        !profile.isActive()
            ? EventStreams.error(
                message, DISABLED_PROFILE, "The profile " + profile.key() + " is disabled.")
            : id.isEmpty() && calls(message)
                ? EventStreams.error(
                    message,
                    INVALID_PARAMS,
                    "tools/call needs ?sessionId=, which says whose browser is meant.")
                : null;
    ObjectNode letter =
        Json.object()
            .put("stream", Bindings.key(caller))
            .set(refusal == null ? "message" : "refusal", refusal == null ? message : refusal);
    Optional<JsonNode> answer =
        deliver(id, letter)
            ? Optional.empty()
            : refusal != null
                ? Optional.of(refusal)
                : streams.get().answer(caller, Bindings.key(caller), message);
    asked.http().status(answer.isPresent() ? 200 : 202);
    return answer.orElse(null);
  }

  private static boolean calls(JsonNode message) {
    return message.isArray()
        ? message.valueStream().anyMatch(McpRoutes::calls)
        : message.path("method").asString("").equals("tools/call");
  }

  /** False if no server has that stream. */
  private boolean deliver(String id, ObjectNode letter) {
    String holder = id.substring(id.indexOf('.') + 1);
    return holder.equals(peers.address())
        ? deliverHere(letter)
        : peers
            .ask(holder, TOPIC, letter, ProfileRoutes.deadline())
            .filter(answer -> answer.path("taken").asBoolean(false))
            .isPresent();
  }

  private boolean deliverHere(JsonNode letter) {
    String stream = letter.path("stream").asString("");
    return letter.has("refusal")
        ? streams.get().send(stream, letter.path("refusal"))
        : streams.get().take(stream, letter.path("message"));
  }

  private Profile active(Endpoint.Asked asked) {
    Profile profile =
        sessions
            .profiles()
            .get(asked.subject(), asked.part("browserKey"), ProfileRoutes.deadline());
    try {
      return profile.requireActive();
    } catch (Failure e) {
      throw new Refusal(403, e.code(), e.message(), "");
    }
  }

  private KeptSessions kept(Endpoint.Asked asked, Profile profile) {
    Function<String, Caller> callerOf = id -> Bindings.in(asked.caller(), profile.id(), id);
    return new KeptSessions(
        streamable.get(),
        new SessionKeeper() {
          @Override
          public void open(String id, String subject) {
            bindings.begin(callerOf.apply(id));
          }

          @Override
          public Optional<Caller> resume(String id, String subject) {
            return Optional.of(callerOf.apply(id)).filter(bindings::resume);
          }

          @Override
          public boolean end(String id, String subject) {
            return bindings.end(callerOf.apply(id));
          }
        });
  }
}
