package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.Channel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * A Grid may end a session and leave its socket open. So when a message meets with silence, the
 * Grid is asked, and the channel closed if the session has gone. Nothing is asked of an idle
 * session, because asking would keep the Grid from ever reaping it.
 */
final class WatchedChannel implements Channel {
  private static final Duration FIRST_SILENCE = Duration.ofMillis(300);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

  private final Channel channel;
  private final GridClient grid;
  private final String session;
  private final AtomicBoolean watching = new AtomicBoolean();
  private volatile long sentAtNanos;
  private volatile long heardAtNanos = System.nanoTime();
  private volatile boolean ended;

  WatchedChannel(Channel channel, GridClient grid, String session) {
    this.channel = channel;
    this.grid = grid;
    this.session = session;
  }

  @Override
  public void listen(Consumer<JsonNode> receiver, Runnable onEnd) {
    channel.listen(
        message -> {
          heardAtNanos = System.nanoTime();
          receiver.accept(message);
        },
        () -> {
          ended = true;
          onEnd.run();
        });
  }

  @Override
  public void send(JsonNode message) {
    sentAtNanos = System.nanoTime();
    channel.send(message);
    if (watching.compareAndSet(false, true)) {
      Thread.startVirtualThread(this::watch);
    }
  }

  @Override
  public void close() {
    channel.close();
  }

  /** How long the browser has said nothing. */
  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - heardAtNanos);
  }

  private void watch() {
    Duration wait = FIRST_SILENCE;
    do {
      Deadline.in(wait).pause(wait);
      if (isUnanswered() && silence().compareTo(FIRST_SILENCE) >= 0 && hasGone()) {
        close();
      }
      wait = wait.multipliedBy(2);
    } while (isUnanswered() && wait.compareTo(LONGEST_SILENCE) < 0);
    watching.set(false);
  }

  private boolean isUnanswered() {
    return !ended && sentAtNanos - heardAtNanos > 0;
  }

  private boolean hasGone() {
    try {
      return !grid.has(session, Deadline.in(LONGEST_SILENCE));
    } catch (Failure _) {
      // A Grid that is out of reach may come back, with the session.
      return false;
    }
  }
}
