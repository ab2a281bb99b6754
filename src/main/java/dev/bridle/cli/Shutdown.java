package dev.bridle.cli;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Closes things once, newest first, whether the command ends or a signal ends it. Whichever comes
 * second waits for the first, so the JVM never halts with a browser half closed.
 */
final class Shutdown implements AutoCloseable {
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  Shutdown() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
  }

  synchronized <T extends AutoCloseable> T closes(T resource) {
    open.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Exception e) {
        System.getLogger(Shutdown.class.getName())
            .log(System.Logger.Level.WARNING, "Something did not close cleanly", e);
      }
    }
  }
}
