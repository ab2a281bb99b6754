package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.contract.Channels.Attempt;
import dev.bridle.origin.Origin;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.SecureSite;
import dev.bridle.testing.Witness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An allowlist holds in every browser. On a Grid, this is without Bridle's proxy. */
class EgressTest extends Contract {
  @Test
  void noChannelReachesAForbiddenServerAndEachReachesAnAllowedOne() {
    try (var channels = new Channels(site, agent)) {
      List<Attempt> forbidden = channels.tryAllUnderAnAllowlist();

      // With no proxy to see them, Bridle knows only of the requests that a tab's log has.
      assertThat(channels.untold(forbidden))
          .allMatch(attempt ->
              driver.isOnGrid() && attempt.channel().matches(".*worker|socket|download|prefetch"));
      if (driver.isFirefox()) {
        assertThat(
                agent.call("evaluate", "script", "typeof RTCPeerConnection + typeof WebTransport"))
            .contains("undefinedundefined");
      }
    }
  }

  /** The control for the channels that rules switch off. */
  @Test
  void withNoRulesWebRtcAndSpeculationGetOut() {
    try (var channels = new Channels(site, agent)) {
      channels.visit();
      // Firefox does not speculate, and its WebRTC leaves loopback alone.
      for (Attempt attempt :
          channels.aim(driver.isFirefox() ? List.of("transport") : Channels.UNUSUAL)) {
        channels.start(attempt);
        assertThat(Eventually.holds(attempt::arrived)).as("%s arrives", attempt).isTrue();
      }
      assertThat(agent.call("evaluate", "script", "typeof RTCPeerConnection")).contains("function");
    }
  }

  @Test
  void schemeHostAndPortMustAllMatchAndTheAgentIsToldWhy() {
    try (var plain = new Witness();
        var secure = new Witness();
        var named = new Witness()) {
      String home = SecureSite.url(site.url("index"));
      site.document("index", "<title>Home</title><p>Safe").redirect("away", plain.origin("https"));
      List<String> allowed =
          List.of(
              Origin.of(home).orElseThrow().toString(),
              plain.origin("http"),
              secure.origin("https"),
              "http://localhost:" + named.port());
      agent.call(
          "session",
          "action",
          "open",
          "timeout_ms",
          60_000,
          "options",
          Map.of("allow_origins", allowed, "ignore_certificate_errors", true));

      assertThat(agent.call("navigate", "url", home)).contains("Safe").doesNotContain("failed");
      assertThat(agent.refused(BLOCKED, "navigate", "url", named.origin("http")))
          .contains(named.origin("http") + ": it is not in this workspace's allow_origins");
      assertThat(agent.look()).contains("Safe");
      String script =
          """
          Promise.all([
            ...['%s', '%s', 'http://below.localhost:%d'].map(url => fetch(url).catch(() => {})),
            new Promise(done => new WebSocket('%s').onclose = () => done()),
          ])
          """
              .formatted(
                  plain.origin("https"), secure.origin("http"), named.port(), secure.origin("ws"));
      agent.call("evaluate", "script", script);
      assertThat(agent.call("logs", "kind", "network"))
          .containsPattern("blocked: it is not in this workspace's allow_origins");
      String away = SecureSite.url(site.url("away"));
      assertThat(agent.refused(BLOCKED, "navigate", "url", away, "timeout_ms", 30_000))
          .contains("blocks " + plain.origin("https"));

      assertThat(List.of(plain, secure, named)).allMatch(witness -> witness.contacts() == 0);
    }
  }
}
