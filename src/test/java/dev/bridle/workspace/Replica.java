package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.cli.Wiring;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Control;

/** A server within the test's process, as one caller sees it. Closing it is a shutdown. */
record Replica(Toolset toolset, Caller caller) implements AutoCloseable {
  Replica(Settings settings) {
    this(Wiring.toolset(settings), Caller.remote(Caller.OWNER, "shop"));
  }

  /** The ref that a reply gives to the control of this name. */
  static String ref(String reply, String name) {
    return Control.in(reply).stream()
        .filter(control -> control.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No control " + name + " in:\n" + reply))
        .ref();
  }

  Replica as(Caller other) {
    return new Replica(toolset, other);
  }

  /** The text of the reply, or of the failure with its code. */
  String call(String tool, Object... arguments) {
    try {
      return toolset
          .call(new ToolCall(tool, Agent.arguments(arguments).put("timeout_ms", 30_000), caller))
          .text();
    } catch (Failure e) {
      return e.text();
    }
  }

  @Override
  public void close() {
    toolset.close();
  }
}
