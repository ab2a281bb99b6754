package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.DIALOG_OPEN;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

class DialogTest extends Contract {
  @Test
  void aPromptWaitsForItsAnswer() {
    open(
        "<button onclick=\"p.textContent = 'Got ' + JSON.stringify(prompt('Name?', 'Ada'))\">Ask</button><p id=p></p>");

    assertThat(agent.call("click", "target", "css=button")).contains("prompt", "Name?");
    for (String tool : List.of("snapshot", "read", "screenshot", "pdf")) {
      assertThat(agent.refused(DIALOG_OPEN, tool)).contains("Name?");
    }
    agent.refused(DIALOG_OPEN, "navigate", "url", "reload");
    agent.refused(DIALOG_OPEN, "evaluate", "script", "1");
    assertThat(agent.call("tabs")).contains("t1 (current)");
    assertThat(agent.call("dialog", "action", "accept", "text", "Grace")).contains("Got \"Grace\"");
    assertThat(askAndAnswer("action", "accept")).contains("Got \"Ada\"");
    assertThat(askAndAnswer("action", "accept", "text", "")).contains("Got \"\"");
    assertThat(askAndAnswer("action", "dismiss")).contains("Got null");
    agent.refused(NOT_FOUND, "dialog", "action", "accept");
  }

  @Test
  void oneDialogMayFollowAnotherWhileThePageLoads() {
    assertThat(
            open(
                "<script>alert('First'); document.write(confirm('Second') ? 'Agreed' : 'Refused')</script>"))
        .contains("First");
    assertThat(agent.call("dialog", "action", "accept")).contains("Second");
    assertThat(agent.call("dialog", "action", "dismiss")).contains("Refused");
  }

  @Test
  void closingTheTabEndsDialogsThatDoNotEnd() {
    open("<button onclick='for (;;) alert(1)'>Go</button>");
    agent.call("click", "target", "css=button");
    assertThat(agent.call("dialog", "action", "accept")).contains("close its tab");
    agent.call("tabs", "action", "close");
    assertThat(open("<p>Free")).contains("Free");
  }

  @Test
  void dismissingALeaveDialogKeepsThePage() {
    site.page("next", "<p>Arrived");
    open(
        "<button>Edit</button><script>onbeforeunload = (event) => event.preventDefault()</script>");
    agent.call("click", "target", "css=button");

    assertThat(agent.call("navigate", "url", site.url("next"))).contains("beforeunload");
    assertThat(agent.call("dialog", "action", "dismiss")).doesNotContain("Arrived", "busy");
    assertThat(agent.look()).contains("button \"Edit\"");
    agent.call("navigate", "url", site.url("next"));
    assertThat(agent.call("dialog", "action", "accept")).contains("Arrived");
  }

  @Test
  void aTabCanBeClosedWithItsDialog() {
    open("<p>Page");
    assertThat(agent.call("evaluate", "script", "alert('Stuck')"))
        .contains("had not returned", "Stuck");

    agent.call("tabs", "action", "close");

    assertThat(open("<p>Fresh")).contains("Fresh");
  }

  private String askAndAnswer(Object... answer) {
    agent.call("click", "target", "css=button");
    return agent.call("dialog", answer);
  }
}
