package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bridle.server.WireJson;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The reply to one POST: plain JSON if the answer is quick and comes alone, else an event stream.
 *
 * <p>Other threads only add to the queue; the request's thread does all the writing, so a slow
 * client never holds up a tool. A quiet stream carries comments, because only a write reveals that
 * the client has left.
 */
final class HttpReply {
  private static final int QUIET_MILLIS = 500;
  private static final String EVENT_STREAM = "text/event-stream";
  private static final JsonNode ANSWERED = MissingNode.getInstance();

  private final Context http;
  private final boolean mayStream;
  private final BlockingQueue<JsonNode> queue = new LinkedBlockingQueue<>();

  HttpReply(Context http) {
    this.http = http;
    this.mayStream =
        String.valueOf(http.header("Accept")).toLowerCase(Locale.ROOT).contains(EVENT_STREAM);
  }

  boolean mayStream() {
    return mayStream;
  }

  void enqueue(JsonNode notification) {
    if (mayStream) {
      queue.add(notification);
    }
  }

  /** Waits for the answer and sends it. Returns false if the client left first. */
  boolean deliver(Answer answer, Revision revision) {
    var response = answer.response().whenComplete((_, _) -> queue.add(ANSWERED));
    try {
      JsonNode next = mayStream ? queue.poll(QUIET_MILLIS, MILLISECONDS) : queue.take();
      if (next != null && next.isMissingNode()) {
        Optional<JsonNode> found = response.join();
        if (found.isPresent()) {
          http.status(status(found.get(), revision));
          http.contentType("application/json").result(WireJson.write(found.get()));
          return true;
        }
        // A withdrawn request is owed a stream, though an empty one.
        if (answer.work().isEmpty() || !mayStream) {
          http.status(202);
          return true;
        }
      }
      http.contentType(EVENT_STREAM).header("X-Accel-Buffering", "no");
      OutputStream stream = http.res().getOutputStream();
      while (next == null || !next.isMissingNode()) {
        if (next == null) {
          stream.write(":\n\n".getBytes(US_ASCII));
        } else {
          writeEvent(stream, next);
        }
        stream.flush();
        next = queue.poll(QUIET_MILLIS, MILLISECONDS);
      }
      Optional<JsonNode> last = response.join();
      if (last.isPresent()) {
        writeEvent(stream, last.get());
      }
      return true;
    } catch (IOException _) {
      return false;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static void writeEvent(OutputStream stream, JsonNode message) throws IOException {
    stream.write("event: message\ndata: ".getBytes(US_ASCII));
    stream.write(WireJson.write(message));
    stream.write("\n\n".getBytes(US_ASCII));
  }

  /** Clients with a handshake take any status but 200 for a broken transport or session. */
  private static int status(JsonNode response, Revision revision) {
    if (!response.has("error")) {
      return 200;
    }
    return switch (response.path("error").path("code").intValue()) {
      case RpcError.METHOD_NOT_FOUND -> revision.hasHandshake() ? 200 : 404;
      case RpcError.RESOURCE_NOT_FOUND -> 200;
      case RpcError.INVALID_PARAMS -> revision.hasHandshake() ? 200 : 400;
      case RpcError.INTERNAL_ERROR -> revision.hasHandshake() ? 200 : 500;
      default -> 400;
    };
  }
}
