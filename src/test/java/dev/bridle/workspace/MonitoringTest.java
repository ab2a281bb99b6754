package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.Run;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestRedis;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
  @TempDir Path data;
  @AutoClose final Site site = new Site();

  @Test
  void countsCallsAndFollowsRedis() throws Exception {
    try (var redis = new TestRedis();
        var server = new Server(data, "--redis-url", redis.url())) {
      assertThat(Json.parse(server.get("/ready").body()))
          .isEqualTo(
              Json.parse(
                  """
                  {"status": "ok", "store": "redis", "store_ready": true, "browsers": "local", "browsers_ready": true}\
                  """));
      server.call("navigate", "url", "data:text/html,Hello", "workspace", "private-name");
      server.call("click", "target", "@7", "workspace", "private-name");
      server.call("made-up");

      HttpResponse<String> metrics = server.get("/metrics");
      assertThat(metrics.headers().firstValue("Content-Type").orElseThrow())
          .startsWith("text/plain");
      assertThat(metrics.body())
          .contains(
              "bridle_calls_seconds_count{outcome=\"ok\",tool=\"navigate\"} 1\n",
              "bridle_calls_seconds_bucket{outcome=\"NOT_FOUND\",tool=\"click\",le=\"+Inf\"} 1\n",
              "bridle_calls_active 0.0",
              "bridle_browsers_connected 1.0",
              "bridle_browsers_started_total 1.0",
              "jvm_memory_used_bytes")
          .doesNotContain("private-name", "made-up");

      redis.stop();
      Run.eventually("the verdict", () -> server.get("/ready").statusCode() == 503);
      assertThat(server.get("/ready").body())
          .contains("\"store_ready\":false")
          .doesNotContain("127.0.0.1");
      assertThat(server.log()).containsOnlyOnce("Not ready: Redis at");
      assertThat(server.get("/health").statusCode()).isEqualTo(200);
      redis.start();
      Run.eventually("the verdict", () -> server.get("/ready").statusCode() == 200);
    }
  }

  @Test
  void readinessNeedsNoTokenAndMetricsDo() throws Exception {
    String notAGrid = site.url("nothing");
    try (var server =
        new Server(data, "--auth-token", "a-long-random-string", "--grid-url", notAGrid)) {
      HttpResponse<String> ready = server.get("/ready");

      assertThat(ready.statusCode()).isEqualTo(503);
      assertThat(ready.body())
          .contains("\"store_ready\":true", "\"browsers\":\"grid\"", "\"browsers_ready\":false");
      assertThat(server.get("/metrics").statusCode()).isEqualTo(401);
    }
  }
}
