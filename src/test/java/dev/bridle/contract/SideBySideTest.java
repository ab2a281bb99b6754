package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Agent;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Workspaces that share a browser do not disturb each other's pages. */
class SideBySideTest extends ActingContract {
  private static final String FIELDS =
      """
      <input id="a"><input id="b"><script>
      const heard = [];
      for (const type of ['focus', 'blur', 'change', 'visibilitychange']) {
        addEventListener(type, ({ target }) => (target.id || type === 'visibilitychange') && heard.push(`${type} ${target.id}`), true);
      }
      </script>
      """;

  @Test
  void aFieldKeepsTheFocusWhileAnotherWorkspaceActs() {
    open(FIELDS);
    try (Agent other = driver.agent()) {
      agent.call("type", "target", "#a", "text", "on");
      other.call("navigate", "url", site.url("index"));
      other.call("fill", "target", "#b", "value", "else");
      agent.call("press", "key", "e");
      other.call("click", "target", "#a");
      click("#b");

      assertThat(agent.call("evaluate", "script", "[a.value, ...heard].join()"))
          .contains("one,focus a,change a,blur a,focus b\"");
    }
  }

  @Test
  void twoWorkspacesTypeAtOnce() {
    open(FIELDS);
    try (Agent other = driver.agent()) {
      other.call("navigate", "url", site.url("index"));
      var theirs = CompletableFuture.runAsync(() -> typeInBoth(other));
      typeInBoth(agent);
      theirs.join();
    }
  }

  private static void typeInBoth(Agent typist) {
    typist.call("type", "target", "#a", "text", "first words");
    typist.call("fill", "target", "#b", "value", "second");
    assertThat(typist.call("evaluate", "script", "[a.value, b.value, ...heard].join()"))
        .contains("first words,second,focus a,change a,blur a,focus b\"");
  }
}
