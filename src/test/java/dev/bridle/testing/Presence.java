package dev.bridle.testing;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.javalin.http.Context;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/** A page that holds a stream open, so that a test sees from outside when its browser closes. */
public final class Presence {
  private final CountDownLatch open = new CountDownLatch(1);
  private final CountDownLatch gone = new CountDownLatch(1);
  private final String url;

  public Presence(Site site) {
    site.document("present", "Open<script>new EventSource('presence')</script>")
        .handle("presence", this::stream);
    url = site.url("present");
  }

  public String url() {
    return url;
  }

  /** Waits for the page to have loaded, and tells whether it is still there. */
  public boolean isOpen() throws InterruptedException {
    return open.await(30, SECONDS) && gone.getCount() > 0;
  }

  public boolean closes() throws InterruptedException {
    return gone.await(30, SECONDS);
  }

  /** Only a write reveals that the reader has left. */
  private void stream(Context request) throws InterruptedException {
    open.countDown();
    try {
      var stream = request.contentType("text/event-stream").res().getOutputStream();
      while (true) {
        stream.print(":\n\n");
        stream.flush();
        Thread.sleep(20);
      }
    } catch (IOException _) {
      gone.countDown();
    }
  }
}
