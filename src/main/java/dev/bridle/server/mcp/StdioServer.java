package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.Toolset;
import dev.bridle.server.WireJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** MCP over a pair of streams, one message a line. */
public final class StdioServer {
  /** After the end of input, how long each call that is still open may take. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** How long cancelled calls get to say so. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Dispatcher dispatcher;
  private final Caller caller;
  private final ToolSelection tools;
  private final Duration patience;
  private final Queue<Open> open = new ConcurrentLinkedQueue<>();
  private volatile boolean draining;

  /**
   * Prepares a server; nothing is read or started yet.
   *
   * @param toolSelection see {@link ToolSelection#of}
   * @throws Failure if the selection names a tool that does not exist
   */
  public StdioServer(Toolset toolset, Caller caller, List<String> toolSelection) {
    this(toolset, caller, toolSelection, PATIENCE);
  }

  StdioServer(Toolset toolset, Caller caller, List<String> toolSelection, Duration patience) {
    this.dispatcher = new Dispatcher(toolset);
    this.caller = caller;
    this.tools = ToolSelection.of(toolset, toolSelection);
    this.patience = patience;
  }

  /**
   * Serves until the input ends and the calls already received are answered, or the output breaks.
   * Closes neither the streams nor the toolset.
   */
  public void serve(InputStream input, OutputStream output) {
    var connection = new StdioConnection(caller, tools, output);
    var lines = new LineReader(input, WireJson.MAX_BYTES);
    LineReader.Line line;
    while (!connection.isGone() && (line = next(lines)) != null && !draining) {
      Answer answer = answer(line, connection);
      open.removeIf(earlier -> earlier.written.isDone());
      open.add(
          new Open(
              answer, answer.response().thenAccept(found -> found.ifPresent(connection::write))));
    }
    finish(connection);
  }

  /** From another thread: takes no more calls, and waits until those taken are answered. */
  public void drain(Duration longest) {
    draining = true;
    Deadline deadline = Deadline.in(longest);
    open.forEach(call -> deadline.finishes(call.written));
  }

  private static LineReader.@Nullable Line next(LineReader lines) {
    try {
      return lines.next();
    } catch (IOException _) {
      return null; // A broken pipe is the client's way of leaving, too.
    }
  }

  private Answer answer(LineReader.Line line, Connection connection) {
    byte[] bytes = line.content().toByteArray();
    if (line.tooLong()) {
      return Answer.of(RefusedLine.response(WireJson.tooLarge(), bytes));
    }
    if (WireJson.isBlank(bytes)) {
      return Answer.none();
    }
    try {
      return dispatcher.dispatch(WireJson.read(bytes), connection);
    } catch (Failure e) {
      return Answer.of(RefusedLine.response(e, bytes));
    }
  }

  private void finish(StdioConnection connection) {
    for (Open call : open) {
      if (connection.isGone() || !Deadline.in(patience).finishes(call.written)) {
        break;
      }
    }
    open.forEach(call -> call.answer.cancel());
    Deadline grace = Deadline.in(GRACE);
    open.forEach(call -> grace.finishes(call.written));
  }

  private record Open(Answer answer, CompletableFuture<?> written) {}
}
