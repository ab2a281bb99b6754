package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.BROWSER_LOST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.cli.Wiring;
import dev.bridle.config.GridKeys;
import dev.bridle.config.NetworkKeys;
import dev.bridle.config.Settings;
import dev.bridle.origin.Origin;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.Witness;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to a Grid. {@link EgressTest} runs there too, without Bridle's proxy. */
class GridNetworkTest {
  @AutoClose private final Site site = new Site();
  @AutoClose private final Witness forbidden = new Witness();

  @Test
  void rulesThatANodeCannotEnforceOpenNoBrowser() {
    // The witness stands for the Grid, which must not even be asked.
    try (Agent agent = TestDriver.HEADLESS_SHELL.agent(this::withWitnessAsGrid)) {
      for (Map<String, Object> rules :
          List.<Map<String, Object>>of(
              Map.of("block_origins", "a.test"),
              Map.of("allow_origins", "https://*.a.test"),
              Map.of("allow_origins", "https://a.test", "block_private", true),
              Map.of("allow_origins", "http://a.test", "proxy", "http://a.test:80"))) {
        assertThat(agent.refused(BLOCKED, "session", "action", "open", "options", rules))
            .contains("No browser opens", "proxy.advertise_url");
      }
    }
    try (Agent agent =
        TestDriver.HEADLESS_SHELL.agent(
            settings -> advertising(withWitnessAsGrid(settings), forbidden.port()))) {
      var rules = Map.of("block_origins", "a.test");
      assertThat(agent.refused(BROWSER_LOST, "session", "action", "open", "options", rules))
          .contains("cannot listen on 127.0.0.1:" + forbidden.port());
    }
    assertThat(forbidden.contacts()).isZero();
  }

  @Tag("full")
  @ParameterizedTest
  @EnumSource(names = {"GRID_CHROME", "GRID_FIREFOX"})
  void throughBridlesProxyNoChannelGetsOutAndEachIsToldOf(TestDriver driver) {
    try (Agent agent = driver.agent(settings -> advertising(settings, TestGrid.freePort()));
        var channels = new Channels(site, agent)) {
      assertThat(channels.untold(channels.tryAllUnderAnAllowlist())).isEmpty();
    }
  }

  @Tag("full")
  @ParameterizedTest
  @EnumSource(names = {"GRID_CHROME", "GRID_FIREFOX"})
  void aBrowserIsResumedOnlyUnderTheRulesThatItWasOpenedWith(
      TestDriver driver, @TempDir Path data) {
    site.document("index", "<p>Home");
    Settings open = driver.settings(data);
    Settings strict =
        advertising(open, TestGrid.freePort())
            .with(NetworkKeys.BLOCK_ORIGINS, List.of(forbidden.origin("http")));
    String tries =
        "fetch('%s').catch(() => fetch('index', {cache: 'no-store'})).then(got => got.status + ' ' + window.kept)"
            .formatted(forbidden.origin("http"));

    try (Toolset first = Wiring.toolset(open)) {
      call(first, "navigate", "url", site.url("index"));
    }
    try (Toolset second = Wiring.toolset(strict)) {
      assertThat(call(second, "evaluate", "script", "window.kept = 'same page'"))
          .contains("other network rules", "Reopened");
    }
    try (Toolset third = Wiring.toolset(strict)) {
      try {
        assertThat(call(third, "evaluate", "script", tries))
            .contains("200 same page", "blocked " + forbidden.origin("http"));
      } finally {
        call(third, "session", "action", "forget");
      }
    }
    assertThat(forbidden.contacts()).isZero();
  }

  private Settings withWitnessAsGrid(Settings local) {
    var given = Map.of("BRIDLE_GRID_URL", forbidden.origin("http"));
    return local.with(GridKeys.URL, Settings.load(List.of(), given).get(GridKeys.URL));
  }

  private static Settings advertising(Settings settings, int port) {
    return settings.with(
        NetworkKeys.ADVERTISE_URL, Origin.of("http://127.0.0.1:" + port).orElseThrow());
  }

  private static String call(Toolset toolset, String tool, Object... arguments) {
    var given = Agent.arguments(arguments).put("timeout_ms", 60_000);
    return toolset.call(new ToolCall(tool, given, Caller.remote(Caller.OWNER, "kept"))).text();
  }
}
