package dev.bridle.server;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Progress;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request for a tool. The arguments are as they came: the toolset checks them.
 *
 * @param arrivedNanos when it reached the server, by {@link System#nanoTime}
 */
public record ToolCall(
    String tool,
    ObjectNode arguments,
    Caller caller,
    Cancellation cancellation,
    Progress progress,
    Consent consent,
    long arrivedNanos) {

  /** A call that arrives now. */
  public ToolCall(
      String tool,
      ObjectNode arguments,
      Caller caller,
      Cancellation cancellation,
      Progress progress,
      Consent consent) {
    this(tool, arguments, caller, cancellation, progress, consent, System.nanoTime());
  }

  /** A call behind which no person can be reached. */
  public ToolCall(
      String tool,
      ObjectNode arguments,
      Caller caller,
      Cancellation cancellation,
      Progress progress) {
    this(tool, arguments, caller, cancellation, progress, Consent.UNREACHABLE);
  }

  /** A call that nobody cancels or watches. */
  public ToolCall(String tool, ObjectNode arguments, Caller caller) {
    this(tool, arguments, caller, new Cancellation(), Progress.IGNORED);
  }
}
