package dev.bridle.browser.bidi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Size;
import dev.bridle.browser.Verdict;
import dev.bridle.browser.driver.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The protocol lets commands finish in any order, which a real browser does not do on request. */
class TrafficTest implements Channel {
  private final List<JsonNode> sent = new ArrayList<>();
  private Consumer<JsonNode> receiver;

  @Test
  void anInterceptGoesOnlyOnceItsSuccessorIsInPlace() {
    var connection = new Connection(this);
    connection.start(() -> {});
    var traffic =
        new Traffic(new Remote(connection), "c", ContextOptions.of(new Size(9, 9)), List::of);
    answer(order(traffic, "http://a.test"), "\"result\":{\"intercept\":\"a\"}");

    int refused = order(traffic, "http://b.test");
    assertThat(removed()).isEmpty();
    answer(refused, "\"error\":\"unknown error\"");
    assertThat(removed()).isEmpty();

    answer(order(traffic, "http://c.test"), "\"result\":{\"intercept\":\"c\"}");
    assertThat(removed()).containsExactly("a");
    traffic.close();
    assertThat(removed()).containsExactly("a", "c");
  }

  /** Gives the id of the command, which is not answered yet. */
  private int order(Traffic traffic, String origin) {
    Interceptor any = _ -> CompletableFuture.completedFuture(new Verdict.Proceed());
    int next = sent.size();
    assertThatThrownBy(() ->
            traffic.intercept(
                Interceptor.ofDocuments(Set.of(origin), any), Deadline.in(Duration.ZERO)))
        .isInstanceOf(Failure.class);
    return sent.get(next).path("id").intValue();
  }

  private void answer(int id, String outcome) {
    receiver.accept(Json.parse("{\"id\":" + id + "," + outcome + "}"));
  }

  private List<String> removed() {
    return sent.stream().flatMap(each -> each.findValuesAsString("intercept").stream()).toList();
  }

  @Override
  public void listen(Consumer<JsonNode> receiver, Runnable ended) {
    this.receiver = receiver;
  }

  @Override
  public void send(JsonNode message) {
    sent.add(message);
  }

  @Override
  public void close() {}
}
