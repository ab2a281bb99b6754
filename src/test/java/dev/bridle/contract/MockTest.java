package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MockTest extends Contract {
  private final AtomicInteger served = new AtomicInteger();

  @BeforeEach
  void serveAnApi() {
    site.handle("api", request -> request.result("real " + served.incrementAndGet()));
  }

  @Test
  void answersFailsAndDelaysAndSaysSo() {
    site.document("index", "<link rel=icon href=data:,><p>Page");
    agent.call("navigate", "url", site.url("index"));
    agent.call("mock", "url", "/api", "body", List.of("Grüße"), "status", 201, "times", 1);
    agent.call("mock", "url", "/api", "method", "post", "fail", true);

    assertThat(fetch("'api', {method: 'POST'}")).contains("\"failed\"", "Mocked: POST", "(m2)");
    assertThat(fetch("'api?page=2'"))
        .contains("201 application/json", "Grüße", "answered 201 (m1)");
    assertThat(served).hasValue(0);
    assertThat(fetch("'api?page=2'")).contains("real 1").doesNotContain("Mocked");
    assertThat(agent.call("logs", "kind", "network", "filter", "/api").lines().skip(1))
        .satisfiesExactly(
            real -> assertThat(real).contains(" 200").doesNotContain("mock"),
            answered -> assertThat(answered).contains("201 [mock m1]"),
            failed -> assertThat(failed).contains("failed", "[mock m2]"));
    assertThat(agent.call("mock"))
        .contains("m1 /api: answered 201, used 1 of 1", "m2 POST /api: failed");

    agent.call("mock", "action", "remove", "id", "m2");
    assertThat(fetch("'api', {method: 'POST'}")).contains("real 2");
    agent.call("mock", "url", "*/api", "delay_ms", 600_000, "times", 1);
    agent.call("evaluate", "script", "void fetch('api?held')");
    assertThat(fetch("'api'")).contains("real 3");
    assertThat(agent.call("logs", "kind", "network", "filter", "held"))
        .contains("pending [mock m3]");
    agent.call("mock", "url", "/api", "delay_ms", 50);
    assertThat(fetch("'api'")).contains("real 4", "sent on after 50 ms");
    assertThat(agent.call("mock", "action", "clear")).contains("Removed 3 rules");
    assertThat(fetch("'api'")).contains("real").doesNotContain("Mocked");
  }

  @Test
  void holdsAcrossOriginsInFramesPopupsAndWorkersButNotInOtherWorkspaces() {
    agent.call("mock", "url", "/api", "body", "mocked", "headers", Map.of("X-Total", 7));
    agent.call("mock", "url", "/popup", "body", "<h1>Mocked popup</h1>");
    String ask = "fetch('api').then((r) => r.text())";
    site.page("frame", "<script>" + ask + ".then((text) => report('frame', text))</script>");
    site.handle(
        "worker.js",
        request -> request.contentType("text/javascript").result(ask + ".then(postMessage)"));
    open(
        """
        <iframe src="{OTHER}/frame"></iframe><a href="{OTHER}/popup" target=_blank>Open</a>
        <script>new Worker('worker.js').onmessage = (e) => report('worker', e.data)</script>
        """);
    page.saw("frame", "mocked");
    page.saw("worker", "mocked");

    String preflighted =
        """
        const answer = await fetch('%s', {method: 'PUT', credentials: 'include', headers: {'X-Key': '1'}});
        return answer.headers.get('X-Total') + await answer.text()
        """
            .formatted(site.otherUrl("api"));
    assertThat(agent.call("evaluate", "script", preflighted)).startsWith("\"7mocked\"");
    agent.call("click", "target", "text=Open");
    assertThat(agent.look()).contains("Mocked popup");
    assertThat(served).hasValue(0);
    try (Agent other = driver.agent()) {
      assertThat(other.call("navigate", "url", site.url("api"))).contains("real 1");
    }
  }

  @Test
  void rulesOutlastTheBrowserUntilItIsForgotten() {
    agent.call(
        "mock", "url", site.url("moved"), "status", 302, "headers", Map.of("Location", "api"));
    agent.call("mock", "url", "/api", "body", "<p>Mocked page");
    agent.call("mock", "url", "/down", "fail", true);
    assertThat(agent.call("navigate", "url", site.url("moved")))
        .contains("Mocked page", "(m1)", "(m2)");
    agent.call("session", "action", "close");
    assertThat(agent.look()).contains("Reopened", "Mocked page");
    assertThat(agent.failure("navigate", "url", site.url("down")))
        .satisfies(failure -> assertThat(failure.code()).isEqualTo(ErrorCode.NAVIGATION_FAILED))
        .hasMessageContaining("(m3)");

    assertThat(agent.call("session", "action", "forget")).contains("Removed 3 mock rules");
    assertThat(agent.call("navigate", "url", site.url("api"))).contains("real 1");
  }

  private String fetch(String arguments) {
    return agent.call(
        "evaluate",
        "script",
        "fetch(%s).then(async (r) => `${r.status} ${r.headers.get('content-type')} ${await r.text()}`, () => 'failed')"
            .formatted(arguments));
  }
}
