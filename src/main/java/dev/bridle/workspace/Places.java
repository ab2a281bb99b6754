package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.HashMap;
import java.util.Map;

/** Counts the browsers that this server has open, against its limit and each key's. */
final class Places {
  private final int most;
  private final Map<String, Integer> bySubject = new HashMap<>();
  private int taken;

  Places(int most) {
    this.most = most;
  }

  synchronized void take(Caller caller) {
    Integer allowed = caller.grant().limits().workspaces();
    if (allowed != null && bySubject.getOrDefault(caller.subject(), 0) >= allowed) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "This key may have a browser open in %d workspaces at once.".formatted(allowed),
          "Close one with session.");
    }
    if (taken >= most) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "%d workspaces have a browser open already.".formatted(most),
          "Close one with session, or raise limits.workspaces.");
    }
    taken++;
    bySubject.merge(caller.subject(), 1, Integer::sum);
  }

  synchronized void release(Caller caller) {
    taken--;
    bySubject.computeIfPresent(caller.subject(), (_, count) -> count == 1 ? null : count - 1);
  }

  synchronized int taken() {
    return taken;
  }
}
