package dev.bridle.server.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Arrival;
import dev.bridle.server.Refusal;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import io.javalin.http.Context;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP over HTTP, for every revision at one URL. It keeps nothing between requests. */
public final class StreamableHttp {
  private static final String SESSION_ID = "Mcp-Session-Id";

  private final Dispatcher dispatcher;
  private final ToolSelection tools;
  private final SessionIds sessionIds;
  private final AtomicLong requestsWithoutSession = new AtomicLong();

  /** Servers that are given the same {@code secret} accept each other's session ids. */
  public StreamableHttp(Toolset toolset, List<String> toolSelection, String secret) {
    this.dispatcher = new Dispatcher(toolset);
    this.tools = ToolSelection.of(toolset, toolSelection);
    this.sessionIds = new SessionIds(secret);
  }

  /** The body for a request that was turned away before its message was looked at. */
  public static ObjectNode errorBody(Failure failure) {
    boolean ours = failure.code() == ErrorCode.INTERNAL;
    return new RpcError(ours ? RpcError.INTERNAL_ERROR : RpcError.INVALID_REQUEST, failure.text())
        .response(null);
  }

  /** Answers one POST from an admitted caller, whose URL chose {@code toolNames}. */
  public void post(Context http, Caller caller, List<String> toolNames, byte[] body) {
    ToolSelection selected = tools.select(toolNames);
    var reply = new HttpReply(http);
    JsonNode message;
    try {
      message = WireJson.read(body);
    } catch (Failure e) {
      reply.deliver(Answer.of(RpcError.unreadable(e).response(null)), Revision.ASSUMED);
      return;
    }
    String version = http.header(MirroredHeaders.VERSION);
    // A single request is checked when it is dispatched, and refused under its id.
    boolean isRequest = message.has("method") && message.has("id");
    if (!isRequest && version != null && Revision.find(version).isEmpty()) {
      reply.deliver(
          Answer.of(RpcError.unsupportedVersion(version).response(null)), Revision.ASSUMED);
      return;
    }
    var exchange = new Exchange(http, caller, selected, reply, message);
    Answer answer = dispatcher.dispatch(message, exchange);
    // In the revisions with a handshake, a dropped connection is not a cancellation.
    if (!reply.deliver(answer, exchange.revision) && !exchange.revision.hasHandshake()) {
      answer.cancel();
    }
  }

  /** One POST, as the dispatcher sees it. */
  private final class Exchange implements Connection {
    private final Context http;
    private final Caller caller;
    private final ToolSelection selected;
    private final HttpReply reply;
    private final Revision revision;
    private final String scope;
    private final boolean elicits;
    private final boolean rendersApps;
    private final String clientName;

    Exchange(
        Context http, Caller caller, ToolSelection selected, HttpReply reply, JsonNode message) {
      this.http = http;
      this.caller = caller;
      this.selected = selected;
      this.reply = reply;
      var named = Revision.find(String.valueOf(http.header(MirroredHeaders.VERSION)));
      String id = http.header(SESSION_ID);
      if (id == null
          || id.isEmpty()
          || !named.orElse(Revision.ASSUMED).hasHandshake()
          || message.path("method").stringValue("").equals("initialize")) {
        // Clients without a session all count from 1, so none may refer to another's request.
        this.scope = "request " + requestsWithoutSession.incrementAndGet();
        this.revision = named.orElse(Revision.ASSUMED);
        this.elicits = false;
        this.rendersApps = false;
        this.clientName = "";
      } else {
        Session session =
            sessionIds.read(id, caller.subject()).orElseThrow(Exchange::unknownSession);
        this.scope = id;
        this.revision = named.orElse(session.revision());
        this.elicits = session.elicits() && reply.mayStream();
        this.clientName = session.clientName();
        this.rendersApps = session.rendersApps();
      }
    }

    @Override
    public Caller caller() {
      return caller;
    }

    @Override
    public ToolSelection tools() {
      return selected;
    }

    @Override
    public Revision revision() {
      return revision;
    }

    @Override
    public String scope() {
      return scope;
    }

    @Override
    public long arrivedNanos() {
      return Arrival.of(http);
    }

    @Override
    public void check(Request request) {
      MirroredHeaders.check(http, request, selected);
      String version = http.header(MirroredHeaders.VERSION);
      // An initialize may ask for any version: it is answered with one that is served.
      if (version != null && !request.method().equals("initialize")) {
        Revision.require(version);
      }
    }

    @Override
    public void begin(Session session) {
      http.header(SESSION_ID, sessionIds.issue(session, caller.subject()));
    }

    @Override
    public boolean elicits() {
      return elicits;
    }

    @Override
    public boolean rendersApps() {
      return rendersApps;
    }

    @Override
    public String clientName() {
      return clientName;
    }

    @Override
    public String resourceSupport() {
      String header = requireNonNullElse(http.header("X-MCP-Resources"), "");
      return header.isBlank() ? requireNonNullElse(http.queryParam("resources"), "") : header;
    }

    @Override
    public void send(ObjectNode notification) {
      reply.enqueue(notification);
    }

    private static Refusal unknownSession() {
      return new Refusal(
          404,
          ErrorCode.NOT_FOUND,
          "This server did not issue that " + SESSION_ID + ", or its token has changed since.",
          "Send initialize again.");
    }
  }
}
