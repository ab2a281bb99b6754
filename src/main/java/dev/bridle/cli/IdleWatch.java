package dev.bridle.cli;

import dev.bridle.server.ForwardingToolset;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.Toolset.Accepted;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A toolset that knows how long it has gone unused. A call in progress counts as use. */
final class IdleWatch extends ForwardingToolset {
  private int callsInProgress;
  private long lastUseNanos = System.nanoTime();

  IdleWatch(Toolset toolset) {
    super(toolset);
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
    Accepted accepted = super.accept(call);
    count(1);
    return () -> {
      try {
        return accepted.run();
      } finally {
        count(-1);
      }
    };
  }

  private synchronized void count(int change) {
    callsInProgress += change;
    lastUseNanos = System.nanoTime();
  }

  private synchronized long idleNanos() {
    return callsInProgress > 0 ? 0 : System.nanoTime() - lastUseNanos;
  }
}
