package dev.bridle.workspace;

import static dev.bridle.base.ErrorCode.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Progress;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class OrderTest extends Contract {
  private final CountDownLatch gate = new CountDownLatch(1);
  private final CountDownLatch reached = new CountDownLatch(1);

  @BeforeEach
  void offerAGate() {
    site.page("index", "<script>done = []</script>");
    site.handle(
        "gate",
        request -> {
          reached.countDown();
          gate.await();
          request.result("open");
        });
  }

  @Test
  void callsInOneWorkspaceRunInTheOrderInWhichTheyCame() {
    agent.call("navigate", "url", site.url("index"));
    List<Toolset.Accepted> accepted =
        IntStream.range(0, 5)
            .mapToObj(n ->
                accept(
                    new Cancellation(),
                    "evaluate",
                    "script",
                    "done.push(%d)".formatted(n),
                    "timeout_ms",
                    60_000))
            .toList();

    accepted.reversed().stream().map(OrderTest::start).toList().forEach(CompletableFuture::join);

    assertThat(agent.call("evaluate", "script", "done")).isEqualTo("[0,1,2,3,4]");
  }

  @Test
  void aCallWhoseTimeRanOutOnItsWayInDoesNothing() {
    agent.call("navigate", "url", site.url("index"));
    var late =
        new ToolCall(
            "evaluate",
            Agent.arguments("script", "done.push(1)", "timeout_ms", 60_000),
            agent.caller(),
            new Cancellation(),
            Progress.IGNORED,
            Consent.UNREACHABLE,
            System.nanoTime() - TimeUnit.SECONDS.toNanos(61));

    assertThatThrownBy(() -> agent.toolset().call(late))
        .hasFieldOrPropertyWithValue("code", TIMEOUT);
    assertThat(agent.call("evaluate", "script", "done")).isEqualTo("[]");
  }

  @Test
  void aBusyWorkspaceHoldsUpItsOwnCallsOnly() throws InterruptedException {
    agent.call("navigate", "url", site.url("index"));
    var held =
        start(
            accept(
                new Cancellation(),
                "evaluate",
                "script",
                "await fetch('gate'); return 1",
                "timeout_ms",
                120_000));
    assertThat(reached.await(1, TimeUnit.MINUTES)).isTrue();

    try (Agent other = driver.agent()) {
      assertThat(other.call("navigate", "url", site.url("index"))).contains("Test page");
    }
    // The second proves that giving up a place lets nobody jump the queue.
    for (int i = 0; i < 2; i++) {
      assertThat(agent.refused(TIMEOUT, "evaluate", "script", "done.push(1)"))
          .contains("earlier calls");
    }
    assertThat(held).isNotDone();
    gate.countDown();

    assertThat(held.join().text()).isEqualTo("1");
    assertThat(agent.call("evaluate", "script", "done")).isEqualTo("[]");
  }

  @Test
  void aCancelledNavigationFreesTheWorkspace() throws InterruptedException {
    agent.call("navigate", "url", site.url("index"));
    var cancellation = new Cancellation();
    var held =
        start(accept(cancellation, "navigate", "url", site.url("gate"), "timeout_ms", 600_000));
    assertThat(reached.await(1, TimeUnit.MINUTES)).isTrue();

    cancellation.cancel();

    assertThatThrownBy(held::join).hasMessageContaining("cancelled");
    assertThat(agent.call("snapshot")).contains(site.url("index"));
  }

  @Test
  void aCancelledEndlessScriptFreesTheWorkspace() throws InterruptedException {
    agent.call("navigate", "url", site.url("index"));
    var cancellation = new Cancellation();
    var held =
        start(
            accept(
                cancellation,
                "evaluate",
                "script",
                "const r = new XMLHttpRequest(); r.open('GET', 'gate', false); r.send(); while (true);",
                "timeout_ms",
                600_000));
    assertThat(reached.await(1, TimeUnit.MINUTES)).isTrue();

    gate.countDown();
    cancellation.cancel();

    assertThatThrownBy(held::join).hasMessageContaining("cancelled");
    assertThat(agent.call("snapshot")).contains(site.url("index"));
  }

  private Toolset.Accepted accept(Cancellation cancellation, String tool, Object... arguments) {
    return agent
        .toolset()
        .accept(
            new ToolCall(
                tool, Agent.arguments(arguments), agent.caller(), cancellation, Progress.IGNORED));
  }

  private static CompletableFuture<ToolResult> start(Toolset.Accepted call) {
    return CompletableFuture.supplyAsync(call::run, Thread::startVirtualThread);
  }
}
