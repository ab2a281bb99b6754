package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.cli.Wiring;
import dev.bridle.config.CaptureKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import dev.bridle.toolset.bridle.BridleToolset;
import dev.bridle.workspace.capture.Row;
import dev.bridle.workspace.capture.Tail;
import dev.bridle.workspace.logins.History;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long captured rows, the history and the checkpoint last, and who can reach them. */
class CaptureLifeTest {
  private static final Caller CALLER = Caller.remote(Caller.OWNER, "shop");

  @TempDir Path data;
  @AutoClose final Site site = new Site();

  @BeforeEach
  void offerPages() {
    site.document(
        "page",
        "<link rel=icon href='data:,'><script>console.log('at ' + location.search)</script>");
  }

  @Test
  void rowsRunOutAndOneHostCanBeForgotten() {
    Settings settings =
        TestDriver.HEADLESS_SHELL.settings(data).with(CaptureKeys.TTL, Duration.ofSeconds(1));
    Engine engine = Wiring.engineIn(settings, null);
    try (var server = new Replica(new BridleToolset(engine), CALLER)) {
      server.call("capture", "action", "start");
      try (Tail tail = inTurn(engine, (workspace, _) -> workspace.capture().tail())) {
        server.call("navigate", "url", site.otherUrl("page?far"));
        awaitMessage(tail, "at ?far");
      }
      Eventually.passes(
          () -> assertThat(server.call("capture")).contains("is on, and has 0 messages"));

      server.call("evaluate", "script", "localStorage.a = 1");
      server.call("navigate", "url", site.url("page"));
      server.call("evaluate", "script", "document.cookie = 'b=2'");
      assertThat(server.call("logins", "action", "save")).contains("2 hosts");
      assertThat(hosts(engine)).containsExactly("127.0.0.1", "localhost");

      boolean known =
          inTurn(engine, (workspace, time) -> workspace.history().forget("LOCALHOST", time));
      assertThat(known).isTrue();
      assertThat(hosts(engine)).containsExactly("127.0.0.1");
      server.call("logins", "action", "discard", "sites", "127.0.0.1");
      assertThat(server.call("logins", "action", "saved"))
          .contains("localhost: 1 storage item")
          .doesNotContain("127");
      server.call("session", "action", "forget");
      assertThat(hosts(engine)).isEmpty();
      assertThat(server.call("capture")).startsWith("Capture is off");
    }
  }

  @Test
  void serversThatShareABrowserKeepEachRowOnce() {
    share("chrome");
  }

  @Test
  @Tag("full")
  void alsoOnFirefox() {
    share("firefox");
  }

  private void share(String kind) {
    TestGrid grid = TestGrid.shared();
    Settings settings =
        TestRedis.shared().in(grid.in(Settings.defaults(), kind)).with(Keys.DATA_DIR, data);
    Engine watching = Wiring.engineIn(settings, null);
    try (var a = new Replica(settings);
        var b = new Replica(settings);
        var c = new Replica(new BridleToolset(watching), CALLER)) {
      try {
        a.call("capture", "action", "start");
        a.call("navigate", "url", site.otherUrl("page?1"));
        a.call("evaluate", "script", "localStorage.far = 1");
        try (Tail tail = inTurn(watching, (workspace, _) -> workspace.capture().tail())) {
          b.call("navigate", "url", site.url("page?2"));
          awaitMessage(tail, "at ?2");
        }
        a.call("evaluate", "script", "console.log('by a')");
        b.call("evaluate", "script", "console.log('by b')");

        for (Replica each : List.of(c, a, b)) {
          assertThat(each.call("capture", "action", "console", "pages", 5))
              .startsWith("4 messages in 2 navigations")
              .containsSubsequence("by b", "by a", "at ?2", "at ?1");
          assertThat(each.call("capture", "action", "network", "pages", 5))
              .startsWith("2 requests")
              .containsSubsequence("2.1 GET", "page?2 200", "1.1 GET", "page 200");
        }
        assertThat(b.call("capture", "action", "body", "id", "2.1")).contains("location.search");
        assertThat(c.call("logins", "action", "save")).startsWith("Saved 1 storage item of 1 host");

        b.call("capture", "action", "stop");
        assertThat(a.call("capture")).startsWith("Capture is off");
        assertThat(a.call("capture", "action", "start")).contains("0 messages");
      } finally {
        a.call("session", "action", "close");
      }
    }
  }

  private static void awaitMessage(Tail tail, String text) {
    List<Row> rows = new ArrayList<>();
    Eventually.passes(() -> {
      rows.addAll(tail.next(Deadline.in(Duration.ofSeconds(1))));
      assertThat(rows)
          .anyMatch(row -> row instanceof Row.Message message && message.text().equals(text));
    });
  }

  private static List<String> hosts(Engine engine) {
    return inTurn(engine, (workspace, time) -> workspace.history().all(time)).stream()
        .map(History.Entry::host)
        .toList();
  }

  private static <T> T inTurn(Engine engine, BiFunction<Workspace, Deadline, T> work) {
    Visit visit = engine.workspaces().visit(CALLER, "shop");
    return visit.run(
        Deadline.in(Duration.ofSeconds(30)), time -> work.apply(visit.workspace(), time));
  }
}
