package dev.bridle.cli;

import dev.bridle.base.Caller;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.Toolset.Accepted;
import dev.bridle.server.library.Library;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.node.ObjectNode;

/** A toolset that knows how long it has gone unused. A call in progress counts as use. */
final class IdleWatch implements Toolset {
  private final Toolset toolset;
  private int callsInProgress;
  private long lastUseNanos = System.nanoTime();

  IdleWatch(Toolset toolset) {
    this.toolset = toolset;
  }

  /** Runs {@code action} once, on a thread of its own. */
  void whenIdleFor(Duration limit, Runnable action) {
    Thread.startVirtualThread(() -> {
      for (long left = limit.toNanos(); left > 0; left = limit.toNanos() - idleNanos()) {
        LockSupport.parkNanos(left);
      }
      action.run();
    });
  }

  @Override
  public Accepted accept(ToolCall call) {
    Accepted accepted = toolset.accept(call);
    count(1);
    return () -> {
      try {
        return accepted.run();
      } finally {
        count(-1);
      }
    };
  }

  @Override
  public void checkForm(String tool, ObjectNode arguments) {
    toolset.checkForm(tool, arguments);
  }

  @Override
  public String instructions() {
    return toolset.instructions();
  }

  @Override
  public Library library() {
    return toolset.library();
  }

  @Override
  public List<Tool> tools() {
    return toolset.tools();
  }

  @Override
  public Optional<Tool> offer(Tool tool, Caller caller) {
    return toolset.offer(tool, caller);
  }

  @Override
  public List<Tool> own(List<Tool> usable, Caller caller) {
    return toolset.own(usable, caller);
  }

  @Override
  public void close() {
    toolset.close();
  }

  private synchronized void count(int change) {
    callsInProgress += change;
    lastUseNanos = System.nanoTime();
  }

  private synchronized long idleNanos() {
    return callsInProgress > 0 ? 0 : System.nanoTime() - lastUseNanos;
  }
}
