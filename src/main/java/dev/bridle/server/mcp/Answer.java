package dev.bridle.server.mcp;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Json;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * What will be said to one message.
 *
 * @param response never fails; empty for a notification, or a request that its sender withdrew
 * @param work the tool calls that it waits for
 */
record Answer(CompletableFuture<Optional<JsonNode>> response, List<Cancellation> work) {
  static Answer none() {
    return new Answer(CompletableFuture.completedFuture(Optional.empty()), List.of());
  }

  static Answer of(JsonNode response) {
    return new Answer(CompletableFuture.completedFuture(Optional.of(response)), List.of());
  }

  /** The response that {@code work} makes, without throwing, on a thread of its own. */
  static Answer later(Function<Cancellation, JsonNode> work) {
    var cancellation = new Cancellation();
    return new Answer(
        CompletableFuture.supplyAsync(
            () -> Optional.of(work.apply(cancellation)), Thread::startVirtualThread),
        List.of(cancellation));
  }

  /** The answer to a batch, whose responses keep the order of their requests. */
  static Answer allOf(List<Answer> parts) {
    var responses = parts.stream().map(Answer::response).toArray(CompletableFuture<?>[]::new);
    return new Answer(
        CompletableFuture.allOf(responses).thenApply(_ -> gather(parts)),
        parts.stream().flatMap(part -> part.work.stream()).toList());
  }

  void cancel() {
    work.forEach(Cancellation::cancel);
  }

  private static Optional<JsonNode> gather(List<Answer> parts) {
    ArrayNode responses = Json.array();
    parts.forEach(part -> part.response.join().ifPresent(responses::add));
    return responses.isEmpty() ? Optional.empty() : Optional.of(responses);
  }
}
