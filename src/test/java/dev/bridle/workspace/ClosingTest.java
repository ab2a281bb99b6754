package dev.bridle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.cli.Wiring;
import dev.bridle.page.Tabs;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.toolset.bridle.BridleToolset;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A workspace stays in memory for days after its browser has closed, so it must then be small. */
class ClosingTest {
  private static final Caller CALLER = Caller.remote(Caller.OWNER, "shop");

  @TempDir Path data;
  @AutoClose final Site site = new Site().page("long", "<p>Word after word</p>".repeat(500));

  @Test
  void aClosedBrowserLeavesNeitherItsTabsNorItsCutReplies() {
    Engine engine = Wiring.engineIn(TestDriver.HEADLESS_SHELL.settings(data), null);
    try (var server = new Replica(new BridleToolset(engine), CALLER)) {
      // This keeps the process running, as on a server in use.
      server.as(Caller.remote(Caller.OWNER, "other")).call("session", "action", "open");
      server.call("navigate", "url", site.url("long"));
      String cursor = server.call("read", "max_tokens", 200).replaceFirst("(?s).*cursor: ", "");
      assertThat(server.call("read", "cursor", cursor)).contains("Word after word");
      Visit visit = engine.workspaces().visit(CALLER, "shop");
      WeakReference<Tabs> tabs =
          visit.run(
              Deadline.in(Duration.ofSeconds(30)),
              time -> {
                visit.workspace().browser().suspect();
                return new WeakReference<>(visit.workspace().browser().tabs(time));
              });

      server.call("session", "action", "close");

      assertThat(server.call("read", "cursor", cursor)).contains("not one of this workspace's");
      Eventually.passes(() -> {
        System.gc();
        assertThat(tabs.get()).isNull();
      });
    }
  }
}
