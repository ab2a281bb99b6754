package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The pictures that a tab sends as it changes.
 *
 * <p>Chromium skips frames while a few are unacknowledged, so late acknowledgements keep its work
 * down. The frame that it skips may be the last of a movement, and only a new start sends that.
 */
final class Screencast {
  private static final int QUALITY = 70;
  private static final int LONGEST_SIDE = 1920;
  private static final int ACKNOWLEDGE_AFTER_MS = 80;

  private final Session session;

  // Guarded by this.
  private @Nullable Consumer<byte[]> receiver;
  private int unacknowledged;
  private boolean mayHaveSkipped;

  Screencast(Session session) {
    this.session = session;
  }

  synchronized void sendTo(@Nullable Consumer<byte[]> wanted) {
    receiver = wanted;
    session.tell("Page.stopScreencast");
    if (wanted != null) {
      ObjectNode parameters = Json.object().put("format", "jpeg").put("quality", QUALITY);
      parameters.put("maxWidth", LONGEST_SIDE).put("maxHeight", LONGEST_SIDE);
      session.tell("Page.startScreencast", parameters);
    }
  }

  synchronized void onFrame(JsonNode event) {
    if (receiver == null) {
      return;
    }
    receiver.accept(Base64.getDecoder().decode(event.path("data").asString("")));
    mayHaveSkipped |= ++unacknowledged > 1;
    JsonNode cast = event.path("sessionId");
    after(ACKNOWLEDGE_AFTER_MS).execute(() -> acknowledge(cast));
  }

  private synchronized void acknowledge(JsonNode cast) {
    session.tell("Page.screencastFrameAck", Json.object().set("sessionId", cast));
    if (--unacknowledged == 0 && mayHaveSkipped) {
      after(ACKNOWLEDGE_AFTER_MS).execute(this::restartIfStill);
    }
  }

  private synchronized void restartIfStill() {
    if (unacknowledged == 0 && mayHaveSkipped && receiver != null) {
      mayHaveSkipped = false;
      sendTo(receiver);
    }
  }

  private static Executor after(int millis) {
    return CompletableFuture.delayedExecutor(
        millis, TimeUnit.MILLISECONDS, Thread::startVirtualThread);
  }
}
