package dev.bridle.browser;

import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Carries JSON messages between a driver and a browser. */
public interface Channel extends AutoCloseable {
  /** Starts delivering messages, one at a time and in order. {@code ended} runs once, last. */
  void listen(Consumer<JsonNode> receiver, Runnable ended);

  /** Queues a message. Never blocks, even if the browser has stopped reading. */
  void send(JsonNode message);

  @Override
  void close();
}
