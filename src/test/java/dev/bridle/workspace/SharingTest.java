package dev.bridle.workspace;

import static dev.bridle.workspace.Replica.ref;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two servers that share Redis and a Grid feel like one. */
class SharingTest {
  @TempDir Path data;
  @AutoClose final Site site = new Site();
  private final TestGrid grid = TestGrid.shared();
  private final List<Replica> replicas = new ArrayList<>();
  private List<String> others;
  private Settings settings;

  @BeforeEach
  void offerPages() {
    others = grid.sessions();
    settings = TestRedis.shared().in(grid.in(Settings.defaults(), "chrome"));
    site.page("inner", "<button id=deep>Deep</button>")
        .page("next", "<button id=onward>Onward</button>")
        .download("file", "prices.txt", "cheap".getBytes(UTF_8))
        .page(
            "index",
            """
            <label>Name <input id=name></label> <button id=save>Save</button>
            <button id=ask onclick="report('sure', confirm('Sure?'))">Ask</button>
            <a href=file>Prices</a> <iframe src="{OTHER}/inner"></iframe>\
            """);
  }

  @AfterEach
  void endWhatIsLeft() {
    replicas.forEach(Replica::close);
    sessions().forEach(grid::end);
  }

  @Test
  void eitherGoesOnWhereTheOtherStopped() {
    takeTurns();
  }

  @Test
  @Tag("full")
  void alsoOnFirefox() {
    settings = settings.with(Keys.BROWSER, "firefox");
    takeTurns();
  }

  @Test
  void aReapedBrowserIsReopenedAndAnIdleOneClosedByWhoeverUsedItLast() {
    site.handle("login", request -> request.header("Set-Cookie", "user=ada; HttpOnly").html("In"));
    site.handle("who", request -> request.html("<button>" + request.cookie("user") + "</button>"));
    Replica a = replica(settings);
    a.call("session", "action", "open", "width", 500);
    a.call("navigate", "url", site.url("login"));
    String old = ref(a.call("navigate", "url", site.url("who")), "ada");
    a.close();
    assertThat(sessions()).as("after a shutdown").hasSize(1);
    grid.end(sessions().getFirst());

    Replica b = replica(settings);
    assertThat(b.call("snapshot")).contains("Grid had reaped it", "Reopened", "\"ada\"");
    assertThat(b.call("evaluate", "script", "innerWidth")).isEqualTo("500");
    assertThat(b.call("click", "target", old)).startsWith("STALE_REF");

    replica(settings.with(Keys.IDLE, Duration.ofMillis(200))).call("tabs");
    Eventually.passes(() -> assertThat(sessions()).isEmpty());
    assertThat(b.call("session")).contains("no browser open");
  }

  @Test
  void redisMayGoAwayAndComeBackEmpty() {
    try (var redis = new TestRedis()) {
      settings = redis.in(settings);
      Replica a = replica(settings);
      Replica b = replica(settings);
      String save = ref(a.call("navigate", "url", site.url("index")), "Save");
      redis.crash();

      assertThat(a.call("click", "target", save)).startsWith("STORE_UNAVAILABLE: Redis at");
      redis.start();

      assertThat(a.call("click", "target", save)).startsWith("Clicked");
      site.probe().clicked("save");
      assertThat(ref(b.call("navigate", "url", site.url("next")), "Onward"))
          .hasSize("@10001".length());
      assertThat(a.call("click", "target", save)).startsWith("STALE_REF");
    }
  }

  @Test
  @Tag("full")
  void whatNoServerCouldFindAgainIsClosedAtShutdown() {
    Replica forgetful = replica(settings.with(StoreKeys.STORE, "memory"));
    Replica first = replica(settings).as(Caller.local(data));
    Replica second = replica(settings).as(Caller.local(data));
    forgetful.call("navigate", "url", site.url("index"));
    String save = ref(first.call("navigate", "url", site.url("index")), "Save");
    assertThat(second.call("snapshot")).contains("Another Bridle process", "about:blank");
    assertThat(sessions()).hasSize(3);

    List.of(forgetful, second, first).forEach(Replica::close);

    Eventually.passes(() -> assertThat(sessions()).hasSize(1));
    assertThat(replica(settings).as(Caller.local(data)).call("click", "target", save))
        .startsWith("Clicked");
  }

  private void takeTurns() {
    Replica a = replica(settings);
    Replica b = replica(settings);
    String page = a.call("navigate", "url", site.url("index"));

    assertThat(b.call("fill", "target", ref(page, "Name"), "value", "Ada")).startsWith("Filled");
    assertThat(b.call("click", "target", ref(page, "Deep"))).startsWith("Clicked");
    assertThat(b.call("snapshot")).isEqualTo(a.call("snapshot")).contains("Ada", ref(page, "Save"));

    assertThat(a.call("click", "target", ref(page, "Ask"))).contains("Sure?");
    assertThat(b.call("snapshot")).startsWith("DIALOG_OPEN");
    b.call("dialog", "action", "accept");
    site.probe().saw("sure", true);

    String onward = ref(b.call("tabs", "action", "new", "url", site.url("next")), "Onward");
    assertThat(a.call("click", "target", onward))
        .startsWith("Clicked")
        .doesNotContain("opened tab");
    assertThat(a.call("tabs")).isEqualTo(b.call("tabs")).contains("t1", "t2");
    a.call("tabs", "action", "close", "tab", "t2");
    assertThat(b.call("click", "target", onward)).startsWith("STALE_REF").doesNotContain("t2");
    site.probe().clicked("deep", "ask", "onward");

    b.call("session", "action", "set", "width", 640);
    assertThat(a.call("evaluate", "script", "innerWidth")).isEqualTo("640");

    var told = new StringBuilder(a.call("click", "target", ref(page, "Prices")));
    Eventually.passes(() -> assertThat(told.append(a.call("tabs"))).contains("Downloaded"));
    Eventually.passes(
        () -> assertThat(b.call("files")).contains("prices.txt").doesNotContain("Downloaded"));

    Matcher cut =
        Pattern.compile("cursor: (\\S+)$")
            .matcher(a.call("evaluate", "script", "'word '.repeat(3000)"));
    assertThat(cut.find()).isTrue();
    assertThat(b.call("snapshot", "cursor", cut.group(1)))
        .isEqualTo(a.call("snapshot", "cursor", cut.group(1)))
        .contains("word word");

    b.close();
    assertThat(a.call("evaluate", "script", "innerWidth + $('name').value"))
        .isEqualTo("\"640Ada\"");
    assertThat(sessions()).hasSize(1);
    a.call("session", "action", "close");
    Eventually.passes(() -> assertThat(sessions()).isEmpty());
  }

  /** Each has a data directory of its own. */
  private Replica replica(Settings chosen) {
    replicas.add(new Replica(chosen.with(Keys.DATA_DIR, data.resolve("" + replicas.size()))));
    return replicas.getLast();
  }

  private List<String> sessions() {
    return grid.sessions().stream().filter(id -> !others.contains(id)).toList();
  }
}
