package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.RpcError.INVALID_PARAMS;
import static java.util.Objects.requireNonNull;

import dev.bridle.base.Cancellation;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tool calls in flight, each on a virtual thread of its own.
 *
 * <p>A call is accepted on the dispatching thread, so calls keep the order of their messages. Its
 * request is in {@code running} from before then until just before its response, and whoever
 * removes it decides its end: its own thread answers it, while a cancellation leaves it unanswered.
 *
 * <p>Without a handshake, a question for the user ends the request, and the client sends it again
 * with the answer. The call itself waits in {@code parked} and then goes on under the new request,
 * so that no step of it runs twice, and an answer counts once.
 */
final class ToolCalls {
  private static final String QUESTION = "confirmation";

  private final Toolset toolset;
  private final Questions questions = new Questions();
  private final Map<Key, Round> running = new ConcurrentHashMap<>();
  private final Map<String, Parked> parked = new ConcurrentHashMap<>();

  ToolCalls(Toolset toolset) {
    this.toolset = toolset;
  }

  Answer start(Request request, Revision revision, Connection connection) {
    var subject =
        new Subject(
            connection.caller().subject(), toolName(request, connection), arguments(request));
    try {
      toolset.checkForm(subject.tool, subject.arguments);
    } catch (Failure e) {
      throw new RpcError(INVALID_PARAMS, e.message());
    }
    if (!revision.hasHandshake() && request.params().hasNonNull("requestState")) {
      return resume(request, revision, connection, subject);
    }
    var call = new Running(subject, revision, open(request, connection, new Cancellation()));
    Round first = call.round;
    Toolset.Accepted accepted =
        accept(
            new ToolCall(
                subject.tool,
                subject.arguments,
                connection.caller(),
                first.cancellation,
                (done, total, message) -> call.round.progress.report(done, total, message),
                question -> ask(question, call),
                connection.arrivedNanos()));
    Thread.ofVirtual()
        .name("mcp-call")
        .start(() -> {
          ObjectNode result = run(accepted, subject.tool, revision);
          end(call.round, result);
        });
    return first.answer();
  }

  /** Lets a request whose work runs elsewhere, such as a read, be withdrawn as a call is. */
  Answer follow(Request request, Connection connection, Answer answer) {
    if (answer.work().isEmpty()) {
      return answer;
    }
    Round round = open(request, connection, answer.work().getFirst());
    var _ =
        answer
            .response()
            .thenAccept(response -> {
              if (running.remove(round.key(), round)) {
                round.end(response);
              }
            });
    return round.answer();
  }

  /** Cancels a call and leaves it unanswered. An unknown id is a call that has just ended. */
  void withdraw(JsonNode id, Connection connection) {
    Round round = running.remove(new Key(connection.scope(), id));
    if (round != null) {
      round.end(Optional.empty());
      round.cancellation.cancel();
    }
  }

  /** Takes a client's response to a request of ours. */
  void hear(JsonNode response, Connection connection) {
    questions.hear(response, connection);
  }

  private Round open(Request request, Connection connection, Cancellation cancellation) {
    var round =
        new Round(
            request,
            connection,
            cancellation,
            new ProgressReports(request.progressToken(), connection),
            new CompletableFuture<>());
    if (running.putIfAbsent(round.key(), round) != null) {
      throw new RpcError(
          RpcError.INVALID_REQUEST, "A call with this id is still running. Use a new id.");
    }
    return round;
  }

  private void end(Round round, ObjectNode result) {
    if (running.remove(round.key(), round)) {
      round.end(Optional.of(round.request.response(result)));
    }
  }

  private Optional<CompletableFuture<Boolean>> ask(String question, Running call) {
    Round round = call.round;
    if (call.revision.hasHandshake()) {
      return round.connection.elicits()
          ? Optional.of(questions.ask(question, round.connection))
          : Optional.empty();
    }
    if (!Elicitation.isOffered(call.capabilities)) {
      return Optional.empty();
    }
    var waiting = new Parked(call, question, new CompletableFuture<>());
    String state = UUID.randomUUID().toString();
    parked.put(state, waiting);
    var _ = waiting.answer.thenRun(() -> parked.remove(state));
    end(round, Results.inputRequired(QUESTION, Elicitation.request(question), state));
    return Optional.of(waiting.answer);
  }

  private Answer resume(
      Request request, Revision revision, Connection connection, Subject subject) {
    String state = request.params().path("requestState").stringValue("");
    Parked waiting = parked.get(state);
    if (waiting == null || !waiting.call.subject.equals(subject)) {
      return Answer.of(request.response(Results.failure(lapsed(), revision)));
    }
    JsonNode response = request.params().path("inputResponses").path(QUESTION);
    if (!response.path("action").isString()) {
      return Answer.of(
          request.response(
              Results.inputRequired(QUESTION, Elicitation.request(waiting.question), state)));
    }
    Round round = open(request, connection, waiting.call.round.cancellation);
    boolean first = parked.remove(state, waiting);
    if (first) {
      waiting.call.round = round;
    }
    if (!first || !waiting.answer.complete(Elicitation.isYes(response))) {
      end(round, Results.failure(lapsed(), revision));
    }
    return round.answer();
  }

  private static Failure lapsed() {
    return new Failure(
        ErrorCode.CONFIRMATION_REQUIRED,
        "This server is not waiting for that answer: it came late or twice, or is to another"
            + " server's question. It had no effect.",
        "Take a snapshot, and repeat what is still to be done.");
  }

  /** A toolset that throws here, against its contract, must not leave the id taken for ever. */
  private Toolset.Accepted accept(ToolCall call) {
    try {
      return toolset.accept(call);
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }

  private static ObjectNode run(Toolset.Accepted accepted, String tool, Revision revision) {
    try {
      return Results.success(accepted.run(), revision);
    } catch (RuntimeException | Error e) {
      return Results.failure(Faults.explain(e, tool), revision);
    }
  }

  private String toolName(Request request, Connection connection) {
    ToolSelection tools = connection.tools();
    JsonNode name = request.params().path("name");
    if (!name.isString()) {
      throw new RpcError(INVALID_PARAMS, "The call names no tool. Give params.name as a string.");
    }
    if (tools.find(name.stringValue(), toolset, connection.caller()).isEmpty()) {
      throw new RpcError(INVALID_PARAMS, tools.unknown(name.stringValue()).text());
    }
    return name.stringValue();
  }

  private static ObjectNode arguments(Request request) {
    if (!request.params().hasNonNull("arguments")) {
      return Json.object();
    }
    if (request.params().path("arguments") instanceof ObjectNode arguments) {
      return arguments;
    }
    throw new RpcError(
        INVALID_PARAMS, "The arguments have the wrong type. Give params.arguments as an object.");
  }

  private record Key(String scope, JsonNode id) {}

  /** Who asked for what. A request that brings an answer must be the same in all three. */
  private record Subject(String caller, String tool, ObjectNode arguments) {}

  private record Parked(Running call, String question, CompletableFuture<Boolean> answer) {}

  private static final class Running {
    final Subject subject;
    final Revision revision;
    final JsonNode capabilities;
    volatile Round round;

    Running(Subject subject, Revision revision, Round round) {
      this.subject = subject;
      this.revision = revision;
      this.capabilities = round.request.capabilities();
      this.round = round;
    }
  }

  /** One request of a call. */
  private record Round(
      Request request,
      Connection connection,
      Cancellation cancellation,
      ProgressReports progress,
      CompletableFuture<Optional<JsonNode>> response) {
    Key key() {
      return new Key(connection.scope(), requireNonNull(request.id()));
    }

    Answer answer() {
      return new Answer(response, List.of(cancellation));
    }

    void end(Optional<JsonNode> last) {
      progress.stop();
      response.complete(last);
    }
  }
}
