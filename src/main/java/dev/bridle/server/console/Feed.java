package dev.bridle.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.WireJson;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * Pushes a changing value to any number of readers, as server-sent events. One loop asks for it,
 * and runs only while somebody reads. Each reader writes on its own thread, so a slow one skips
 * values and holds up nobody.
 */
public final class Feed {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Only a write finds out that a reader has left. */
  public static final Duration HEARTBEAT = Duration.ofSeconds(5);

  private final Supplier<JsonNode> source;

  // Guarded by this.
  private int readers;
  private boolean running;
  private boolean stale;
  private String event = "";

  /** If {@code source} fails, readers get an event named {@code failure}, and their streams end. */
  public Feed(Supplier<JsonNode> source) {
    this.source = source;
  }

  /** Starts the reply as a stream of events. */
  public static OutputStream begin(Context http) throws IOException {
    http.contentType("text/event-stream").header("X-Accel-Buffering", "no");
    http.res().flushBuffer();
    return http.res().getOutputStream();
  }

  /** The value has changed, so the loop need not wait out its pause. */
  public synchronized void refresh() {
    stale = true;
    notifyAll();
  }

  /** Returns when the reader has left, or once {@code admitted} is false. */
  public void serve(Context http, BooleanSupplier admitted) {
    join();
    try {
      OutputStream out = begin(http);
      String sent = "";
      while (!http.method().equals(HandlerType.HEAD) && !sent.startsWith("event: failure")) {
        String now = awaitOtherThan(sent);
        if (!admitted.getAsBoolean()) {
          return;
        }
        out.write((now.equals(sent) ? ":\n\n" : now).getBytes(UTF_8));
        out.flush();
        sent = now;
      }
    } catch (IOException | InterruptedException _) {
      // The reader has left, or the server is closing.
    } finally {
      leave();
    }
  }

  private synchronized void join() {
    readers++;
    if (!running) {
      running = true;
      Thread.ofVirtual().name("console-feed").start(this::loop);
    }
  }

  private synchronized void leave() {
    readers--;
  }

  private synchronized String awaitOtherThan(String sent) throws InterruptedException {
    Deadline beat = Deadline.in(HEARTBEAT);
    while (event.equals(sent) && !beat.isOver()) {
      wait(Math.max(1, beat.remainingMillis()));
    }
    return event;
  }

  private void loop() {
    String next;
    do {
      try {
        next = event(source.get());
      } catch (RuntimeException e) {
        String why = Faults.explain(e, "the console's events").message();
        next = "event: failure\n" + event(Json.object().put("error", why));
      }
    } while (publish(next));
  }

  /** Then pauses, and tells whether to go on. */
  private synchronized boolean publish(String next) {
    event = next;
    notifyAll();
    Deadline pause = Deadline.in(PAUSE);
    try {
      while (!stale && !pause.isOver()) {
        wait(Math.max(1, pause.remainingMillis()));
      }
    } catch (InterruptedException _) {
      // Nobody else knows this thread, so it only ends the pause.
    }
    stale = false;
    running = readers > 0;
    event = running ? event : "";
    return running;
  }

  /** A value as one event. */
  public static String event(JsonNode value) {
    return "data: " + new String(WireJson.write(value), UTF_8) + "\n\n";
  }
}
