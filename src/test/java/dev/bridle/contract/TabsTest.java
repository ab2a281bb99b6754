package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.base.ErrorCode.STALE_REF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Keys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class TabsTest extends Contract {
  @Test
  void opensListsSwitchesAndCloses() {
    site.document("second", "<title>Second</title><p>Two");
    open("<p>One");

    assertThat(agent.call("tabs", "action", "new", "url", site.url("second")))
        .contains("t2, which is now current", "Two");
    assertThat(agent.call("tabs").lines())
        .containsExactly(
            "t1 \"Test page\" " + site.url("index"),
            "t2 (current) \"Second\" " + site.url("second"));
    assertThat(agent.call("tabs", "action", "switch", "tab", "t1")).contains("One");
    assertThat(agent.call("tabs", "action", "close")).contains("Closed t1", "t2 (current)");
    assertThat(agent.refused(NOT_FOUND, "tabs", "action", "switch", "tab", "t1")).contains("t2");
    assertThat(agent.call("tabs", "action", "close", "tab", "t2")).contains("No tab is open");
    assertThat(agent.fields("navigate", "url", site.url("index")).path("tab").asString())
        .isEqualTo("t3");
  }

  @Test
  void aRefLeadsToItsTabUntilThatCloses() {
    open("<button>One</button>");
    String ref = agent.ref("button", "One");
    agent.call("tabs", "action", "new");

    assertThat(agent.call("read", "target", ref)).contains("t1, which is now current", "One");
    agent.call("tabs", "action", "close");
    agent.refused(STALE_REF, "read", "target", ref);
  }

  @Test
  void aPopupThatClosesItselfHandsBackToItsOpener() {
    site.page(
        "login",
        "<button onclick=\"opener.p.textContent = 'Signed in'; window.close()\">Allow</button>");
    open("<button onclick=\"window.open('login')\">Sign in</button><p id=p></p>");

    assertThat(agent.call("click", "target", "css=button"))
        .contains("t2, which is now current", "Allow");
    assertThat(agent.call("click", "target", "css=button"))
        .contains("t2 closed; t1 is now current", "Signed in");
  }

  @Test
  void aPopupThatClosesAtOnceLeavesOneTab() {
    site.document("blink", "<script>opener.p.textContent = 'Done'; window.close()</script>");
    open("<button onclick=\"window.open('blink')\">Go</button><p id=p></p>");

    agent.call("click", "target", "css=button");

    Eventually.passes(() -> assertThat(agent.fields("tabs").path("tabs")).hasSize(1));
    assertThat(agent.look()).contains("Done");
  }

  @Test
  void keepsToTheLimit() {
    site.page(
        "index",
        "<button onclick=\"for (let i = 0; i < 4; i++) window.open('about:blank')\">Flood</button>");
    try (Agent limited = driver.agent(settings -> settings.with(Keys.MAX_TABS, 2))) {
      limited.call("navigate", "url", site.url("index"));
      limited.call("click", "target", "css=button");

      Eventually.passes(() -> {
        assertThat(limited.fields("tabs").path("tabs")).hasSize(2);
        assertThat(limited.replies()).anyMatch(reply -> reply.contains("beyond limits.tabs"));
      });
      assertThat(limited.refused(LIMIT_EXCEEDED, "tabs", "action", "new")).contains("limits.tabs");
    }
  }
}
