package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import org.junit.jupiter.api.Test;

/** The opt-in tools for scripts that work by selectors, and the unlisted arguments of input. */
class SelectorToolsTest extends Contract {
  @Test
  void outlineExtractAndAssertWorkInTheChosenFrame() {
    site.page("inner", "<p id=p>In <b>here</b></p><button id=go disabled>Go</button>");
    site.page("index", "<p id=p>Top</p><iframe src='{OTHER}/inner'></iframe>");
    agent.call("navigate", "url", site.url("index"));

    assertThat(agent.call("frame", "target", "iframe")).contains("In a frame.");
    assertThat(agent.call("outline"))
        .contains("1 of 1 element.", "\"css\":\"#go\"", "\"reason\":\"disabled\"");
    assertThat(agent.call("extract", "target", "first css=#p"))
        .contains("In here", "In <b>here</b>");
    assertThat(agent.call("assert", "script", "go.disabled")).contains("As expected.");
    agent.call("frame", "action", "default");
    assertThat(agent.call("evaluate", "script", "p.textContent")).contains("Top");
  }

  @Test
  void typeCanClearAndADialogCanBeReadBeforeItIsAnswered() {
    site.page(
        "index",
        "<input id=q value=old><button style='margin:200px' onclick='alert(q.value)'>Show</button>");
    agent.call("navigate", "url", site.url("index"));

    agent.call("type", "target", "#q", "text", "new", "clear", true);
    agent.call("hover", "target", "#q");
    agent.call("click", "target", "button", "glide", true);
    assertThat(agent.call("await_dialog")).contains("\"new\"");
    assertThat(agent.call("dialog", "action", "accept")).contains("Accepted");
  }
}
