package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.STALE_REF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionTest extends Contract {
  @BeforeEach
  void offerALogin() {
    site.handle(
        "login",
        request ->
            request
                .header("Set-Cookie", "user=ada; HttpOnly; Path=/")
                .html("<button>Out</button>"));
    site.handle(
        "who",
        request ->
            request.header("Cache-Control", "no-store").html("<p>User: " + request.cookie("user")));
  }

  @Test
  void resizesEveryTab() {
    open("<p>Page");
    agent.call("tabs", "action", "new");

    assertThat(agent.call("session", "action", "set", "width", 500, "height", 400))
        .contains("500x400", "2 tabs");
    for (String tab : List.of("t1", "t2")) {
      agent.call("tabs", "action", "switch", "tab", tab);
      assertThat(agent.call("evaluate", "script", "[innerWidth, innerHeight]"))
          .isEqualTo("[500,400]");
    }
  }

  @Test
  void closeKeepsCookiesAndThePageButNoRefs() {
    agent.call("navigate", "url", site.url("login"));
    String ref = agent.ref("button", "Out");
    who();

    assertThat(agent.fields("session", "action", "close").path("open").asBoolean()).isFalse();
    assertThat(agent.look()).contains("Reopened", "User: ada");
    agent.refused(STALE_REF, "click", "target", ref);
  }

  @Test
  void forgetAndFreshEraseLogins() {
    agent.call("navigate", "url", site.url("login"));
    agent.call("session", "action", "close");
    agent.call("session", "action", "forget");
    assertThat(who()).contains("User: null");

    agent.call("navigate", "url", site.url("login"));
    assertThat(agent.call("session", "action", "open", "fresh", true)).contains("about:blank");
    assertThat(who()).contains("User: null");
  }

  @Test
  void workspacesShareNothing() {
    agent.call("navigate", "url", site.url("login"));
    agent.call("evaluate", "script", "localStorage.kept = 1");

    try (Agent other = driver.agent()) {
      assertThat(other.call("navigate", "url", site.url("who"))).contains("User: null");
      assertThat(other.call("evaluate", "script", "localStorage.length")).isEqualTo("0");
      assertThat(other.fields("tabs").path("tabs")).hasSize(1);
    }
    assertThat(who()).contains("User: ada");
  }

  private String who() {
    return agent.call("navigate", "url", site.url("who"));
  }
}
