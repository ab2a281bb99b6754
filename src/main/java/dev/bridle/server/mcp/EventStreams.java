package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The HTTP+SSE transport of revision 2024-11-05: a client holds a stream, and the answers to what
 * it posts travel there. The stream's own thread does all its writing, and sends comments while it
 * is quiet, because only a write reveals that the client has left.
 */
public final class EventStreams {
  private static final int QUIET_MILLIS = 1000;

  private final Dispatcher dispatcher;
  private final ToolSelection tools;
  private final Map<String, Client> clients = new ConcurrentHashMap<>();

  public EventStreams(Toolset toolset) {
    this.dispatcher = new Dispatcher(toolset);
    this.tools = ToolSelection.of(toolset, List.of());
  }

  /** The response to a message that is not dispatched. */
  public static JsonNode error(JsonNode message, int code, String text) {
    return new RpcError(code, text).response(Request.idOf(message));
  }

  /** The response to a body that could not be read. */
  public static JsonNode unreadable(Failure failure) {
    return RpcError.unreadable(failure).response(null);
  }

  /** Serves a stream under this name until its client leaves, and then cancels its calls. */
  public void hold(Context http, String name, Caller caller, String endpoint) {
    http.contentType("text/event-stream").header("X-Accel-Buffering", "no");
    if (http.method().equals(HandlerType.HEAD)) {
      return;
    }
    var client = new Client(caller, name);
    clients.put(name, client);
    try {
      OutputStream stream = http.res().getOutputStream();
      for (String next = "event: endpoint\ndata: " + endpoint + "\n\n"; ; ) {
        stream.write(next.getBytes(UTF_8));
        stream.flush();
        JsonNode message = client.outbox.poll(QUIET_MILLIS, MILLISECONDS);
        next =
            message == null
                ? ":\n\n"
                : "event: message\ndata: " + new String(WireJson.write(message), UTF_8) + "\n\n";
      }
    } catch (IOException _) {
      // The client has left.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      clients.remove(name);
      client.awaited.forEach(Answer::cancel);
    }
  }

  /** Takes a message whose answer goes on the stream. False if there is no such stream here. */
  public boolean take(String name, JsonNode message) {
    Client client = clients.get(name);
    if (client == null) {
      return false;
    }
    Answer answer = dispatch(message, client);
    client.awaited.add(answer);
    if (!clients.containsKey(name)) {
      answer.cancel();
    }
    var _ =
        answer
            .response()
            .thenAccept(response -> {
              client.awaited.remove(answer);
              response.ifPresent(client.outbox::add);
            });
    return true;
  }

  /** Puts a response on the stream. False if there is no such stream here. */
  public boolean send(String name, JsonNode response) {
    Client client = clients.get(name);
    return client != null && client.outbox.add(response);
  }

  /** Waits for the answer to a client that has no stream. Empty for a notification. */
  public Optional<JsonNode> answer(Caller caller, String name, JsonNode message) {
    return dispatch(message, new Client(caller, name)).response().join();
  }

  /**
   * Servers of this transport ask no version of a client, and call an unknown tool an unknown
   * method.
   */
  private Answer dispatch(JsonNode message, Client client) {
    String method = message.path("method").stringValue("");
    String tool = message.path("params").path("name").stringValue(null);
    if (method.equals("tools/call")
        && message.has("id")
        && tool != null
        && tools.find(tool).isEmpty()) {
      return Answer.of(error(message, RpcError.METHOD_NOT_FOUND, tools.unknown(tool).message()));
    }
    if (method.equals("initialize")
        && (!message.has("params") || message.path("params").isObject())) {
      message
          .withObjectProperty("params")
          .putIfAbsent("protocolVersion", Json.orNull(Revision.NOVEMBER_2024.date()));
    }
    return dispatcher.dispatch(message, client);
  }

  /** One stream, or one message without, as the dispatcher sees it. */
  private final class Client implements Connection {
    final BlockingQueue<JsonNode> outbox = new LinkedBlockingQueue<>();
    final Set<Answer> awaited = ConcurrentHashMap.newKeySet();
    private final Caller caller;
    private final String name;
    private volatile Session session = new Session(Revision.NOVEMBER_2024, "", List.of());

    Client(Caller caller, String name) {
      this.caller = caller;
      this.name = name;
    }

    @Override
    public Caller caller() {
      return caller;
    }

    @Override
    public ToolSelection tools() {
      return tools;
    }

    @Override
    public Revision revision() {
      return session.revision();
    }

    @Override
    public String scope() {
      return name;
    }

    @Override
    public void check(Request request) {}

    @Override
    public void begin(Session settled) {
      session = settled;
    }

    @Override
    public boolean elicits() {
      return false;
    }

    @Override
    public String clientName() {
      return session.clientName();
    }

    @Override
    public void send(ObjectNode notification) {
      outbox.add(notification);
    }
  }
}
