package dev.bridle.server.http;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.server.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * Counts requests until their replies are written, so that a server that is to stop can finish them
 * first. A GET is not counted: it changes nothing, and may be a stream with no end.
 */
final class Drain {
  private final CompletableFuture<@Nullable Void> empty = new CompletableFuture<>();
  private int running;
  private boolean draining;

  /** Counts the request, or refuses it. Only the probe for life is answered to the last. */
  synchronized void admit(Context http) {
    if (draining && !http.path().endsWith("/health")) {
      http.header("Connection", "close");
      throw new Refusal(
          503,
          ErrorCode.BROWSER_LOST,
          "The server is stopping, and did not run this request.",
          "Send it again, to another server or once this one is back.",
          Duration.ofSeconds(1));
    }
    if (!http.method().equals(HandlerType.GET)) {
      running++;
      Request.addCompletionListener(
          ServletContextRequest.getServletContextRequest(http.req()), _ -> leave());
    }
  }

  /** Admits no more, and waits for the rest. */
  void await(Deadline deadline) {
    synchronized (this) {
      draining = true;
      running++;
      leave();
    }
    deadline.finishes(empty);
  }

  private synchronized void leave() {
    if (--running == 0 && draining) {
      empty.complete(null);
    }
  }
}
