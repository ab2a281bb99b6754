package dev.bridle.workspace;

import static dev.bridle.workspace.Replica.ref;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Real servers on a real Grid, killed and paused in the middle of a task. */
class TakeOverTest {
  private static final String WAIT = "await fetch('gate', { cache: 'no-store' })";

  @TempDir Path data;
  @AutoClose final Site site = new Site();
  private final TestGrid grid = TestGrid.shared();
  private final Semaphore reached = new Semaphore(0);
  private final Semaphore gate = new Semaphore(0);
  private List<String> others;

  @BeforeEach
  void offerAForm() {
    others = grid.sessions();
    site.page("other", "<button id=old>Old</button>")
        .page(
            "form",
            """
            <p style="height: 3000px">Top</p><label>Name <input id=name></label>
            <label>City <input id=city></label> <button id=save>Save</button><script>order = []</script>\
            """)
        .handle(
            "gate",
            _ -> {
              reached.release();
              gate.acquire();
            });
  }

  @AfterEach
  void endWhatIsLeft() {
    gate.release(100);
    grid.sessions().stream().filter(id -> !others.contains(id)).forEach(grid::end);
  }

  @Test
  void aServerThatIsKilledAndStartedAgainFindsTheTaskAsItWas() throws Exception {
    killAndStartAgain("chrome");
  }

  @Test
  @Tag("full")
  void alsoOnFirefox() throws Exception {
    killAndStartAgain("firefox");
  }

  @Test
  void twoServersKeepCallsInOrderAndOutliveEachOther() throws Exception {
    String prefix = TestRedis.newPrefix();
    String[] flags = {
      "--grid-url",
      grid.url(),
      "--redis-url",
      TestRedis.shared().url(),
      "--redis-prefix",
      prefix,
      "--workspace-lease",
      "2s"
    };
    try (var a = new Server(data.resolve("a"), flags);
        var b = new Server(data.resolve("b"), flags);
        Jedis redis = TestRedis.shared().client()) {
      String save = ref(a.call("navigate", "url", site.url("form")), "Save");

      List<CompletableFuture<String>> calls = new ArrayList<>();
      calls.add(a.send("evaluate", "script", WAIT + "; return order.push(0)"));
      assertThat(reached.tryAcquire(1, MINUTES)).isTrue();
      for (Server next : List.of(a, b, b, a, b, a)) {
        calls.add(next.send("evaluate", "script", "order.push(" + calls.size() + ")"));
        Eventually.passes(() ->
            assertThat(redis.zcard(prefix + "line:workspace:owner/default"))
                .isEqualTo(calls.size()));
      }
      gate.release();
      assertThat(calls.stream().map(CompletableFuture::join))
          .containsExactly("1", "2", "3", "4", "5", "6", "7");

      // Paused for longer than its lease, a server does not go on with its batch.
      var batch =
          a.send(
              "batch",
              "steps",
              List.of(
                  Map.of("tool", "evaluate", "args", Map.of("script", WAIT, "timeout_ms", 60_000)),
                  Map.of("tool", "fill", "args", Map.of("target", "label=Name", "value", "Late"))));
      assertThat(reached.tryAcquire(1, MINUTES)).isTrue();
      a.signal("STOP");
      gate.release();
      assertThat(b.call("fill", "target", "label=Name", "value", "Ada")).startsWith("Filled");
      a.signal("CONT");
      assertThat(batch.join()).startsWith("STORE_UNAVAILABLE").contains("lost its lease");
      assertThat(a.call("evaluate", "script", "$('name').value")).isEqualTo("\"Ada\"");
      assertThat(a.get("/metrics").body()).contains("bridle_leases_lost_total 1.0");

      var _ = a.send("evaluate", "script", WAIT);
      assertThat(reached.tryAcquire(1, MINUTES)).isTrue();
      a.kill();
      assertThat(b.call("click", "target", save)).startsWith("Clicked");
      site.probe().clicked("save");
    }
  }

  private void killAndStartAgain(String kind) throws Exception {
    String old;
    String form;
    String scrolled;
    try (var first = new Server(data, "--grid-url", grid.url())) {
      first.call("session", "action", "open", "browser", kind);
      old = ref(first.call("navigate", "url", site.url("other")), "Old");
      first.call("navigate", "url", "reload");
      form = first.call("tabs", "action", "new", "url", site.url("form"));
      first.call("fill", "target", ref(form, "Name"), "value", "Ada");
      scrolled = first.call("evaluate", "script", "scrollY");
      assertThat(Double.parseDouble(scrolled)).isGreaterThan(1000);
      var _ = first.send("evaluate", "script", WAIT);
      assertThat(reached.tryAcquire(1, MINUTES)).isTrue();
    }

    try (var second = new Server(data, "--grid-url", grid.url())) {
      assertThat(second.call("evaluate", "script", "scrollY")).isEqualTo(scrolled);
      assertThat(second.call("tabs")).containsPattern("t1.*other").containsPattern("t2.*form");
      assertThat(second.call("snapshot"))
          .contains("\"Name\" " + ref(form, "Name") + " value=\"Ada\"");
      assertThat(second.call("fill", "target", ref(form, "City"), "value", "Paris"))
          .startsWith("Filled");
      site.probe().holds("city", "Paris");
      assertThat(second.call("click", "target", old)).startsWith("STALE_REF");
      site.probe().clicked();
    }
  }
}
