package dev.bridle.cli;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Failure;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset.Accepted;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.workspace.Workspaces;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends what a key left running once it is revoked, removed or expired: its calls and its pages. A
 * thread watches each key for as long as it has either on this server.
 */
final class Revocations {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

  private final ApiKeys keys;
  private final Workspaces workspaces;
  private final Set<String> watched = new HashSet<>();
  private final Map<Cancellation, String> running = new ConcurrentHashMap<>();

  Revocations(ApiKeys keys, Workspaces workspaces) {
    this.keys = keys;
    this.workspaces = workspaces;
  }

  /** Takes a call that has its place in a queue. */
  Accepted watching(ToolCall call, Accepted accepted) {
    String subject = call.caller().subject();
    if (!ApiKeys.isKey(subject)) {
      return accepted;
    }
    running.put(call.cancellation(), subject);
    begin(subject);
    return () -> {
      try {
        return accepted.run();
      } finally {
        running.remove(call.cancellation());
      }
    };
  }

  /** Takes a subject that has got a browser in another way than by a tool. */
  void watching(String subject) {
    if (ApiKeys.isKey(subject)) {
      begin(subject);
    }
  }

  private synchronized void begin(String subject) {
    if (watched.add(subject)) {
      Thread.ofVirtual().name("revocations").start(() -> watch(subject));
    }
  }

  private synchronized boolean isOver(String subject) {
    return !workspaces.isBusy(subject) && watched.remove(subject);
  }

  private void watch(String subject) {
    while (true) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      if (isOver(subject)) {
        return;
      }
      if (isRevoked(subject)) {
        running.forEach((call, owner) -> {
          if (owner.equals(subject)) {
            call.cancel();
          }
        });
        workspaces.closeBrowsers(subject);
      }
    }
  }

  private boolean isRevoked(String subject) {
    try {
      return !keys.isActive(subject);
    } catch (Failure _) {
      // The store is away, and meanwhile admits no key.
      return false;
    }
  }
}
