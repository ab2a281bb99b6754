package dev.bridle.toolset.locked;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.ToolCall;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/**
 * One MCP session, and the workspace that is its alone.
 *
 * <p>Calls enter the engine and the session ends under one lock, so no call that raced with the end
 * can bring the workspace back, with a browser that nobody would close.
 */
final class LiveSession {
  /** Longer than any call that ignores its cancellation can take. */
  private static final Duration TIME_TO_END = Duration.ofMinutes(2);

  private final Engine engine;
  private final Caller caller;
  private final Set<Cancellation> running = new HashSet<>();
  private long usedAtNanos = System.nanoTime();
  private boolean ended;

  LiveSession(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  Caller caller() {
    return caller;
  }

  /** Counts as a use. False once the session is over. */
  synchronized boolean touch() {
    usedAtNanos = System.nanoTime();
    return !ended;
  }

  /** Keeps the session from expiring until {@link #leave}. */
  synchronized void enter(ToolCall call) {
    requireAlive();
    running.add(call.cancellation());
  }

  synchronized void leave(ToolCall call) {
    running.remove(call.cancellation());
    usedAtNanos = System.nanoTime();
  }

  /**
   * Queues an action on behalf of a call that has entered. Its time counts from {@code sinceNanos}.
   */
  synchronized Supplier<Engine.Answer> accept(
      String action, ObjectNode arguments, ToolCall call, long sinceNanos) {
    requireAlive();
    return engine.accept(
        new Engine.Request(
            action,
            arguments,
            caller,
            call.cancellation(),
            call.progress(),
            call.consent(),
            sinceNanos));
  }

  /** Whether this is what ended it, in which case {@link #destroy} must follow. */
  synchronized boolean end() {
    boolean wasAlive = !ended;
    ended = true;
    running.forEach(Cancellation::cancel);
    return wasAlive;
  }

  synchronized boolean endIfIdle(Duration idle) {
    return running.isEmpty() && System.nanoTime() - usedAtNanos >= idle.toNanos() && end();
  }

  void destroy() {
    engine.workspaces().drop(caller, String.valueOf(caller.workspace()), Deadline.in(TIME_TO_END));
  }

  static Failure over() {
    return new Failure(ErrorCode.NOT_FOUND, "This session has ended.", "Send initialize again.");
  }

  private void requireAlive() {
    if (ended) {
      throw over();
    }
  }
}
