package dev.bridle.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import dev.bridle.testing.TestDriver;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Records each {@link App}'s task, and replays it on the same page and on others like it. */
@ParameterizedClass
@MethodSource("apps")
class RedesignTest {
  private static final List<String> REDESIGNS =
      List.of("ids", "wrappers", "order", "wording", "banner", "slow");

  @Parameter App app;
  @AutoClose private final AppSite site = new AppSite();
  @AutoClose private Agent agent;
  private JsonNode flow;
  private List<String> recorded;

  static List<App> apps() {
    return Contract.some(3, List.of(App.values()));
  }

  @Test
  void replaysAfterEveryRedesignButNotWithoutItsTargetOrBesideATwin() {
    record(TestDriver.HEADLESS_SHELL);

    assertThat(replayed(List.of()).findValues("healed")).isEmpty();
    assertThat(replayed(REDESIGNS).findValues("healed")).isNotEmpty();
    failsAtTheKeyStep();
  }

  @Tag("full")
  @ParameterizedTest
  @EnumSource(names = {"HEADLESS_SHELL", "FIREFOX"})
  void replaysTwentyTimesAndAfterEachRedesign(TestDriver driver) {
    record(driver);

    for (int i = 0; i < 20; i++) {
      replayed(List.of());
    }
    REDESIGNS.forEach(redesign -> replayed(List.of(redesign)));
    replayed(REDESIGNS);
    failsAtTheKeyStep();
  }

  private void record(TestDriver driver) {
    agent = driver.agent();
    agent.call("navigate", "url", site.site.url(app.page()));
    app.task.accept(agent);
    recorded = site.deeds();
    flow = agent.fields("flow", "action", "save", "name", "task").path("document");
    assertThat(Json.text(flow)).doesNotContainPattern("\"@\\d|sesame");
  }

  private JsonNode replayed(List<String> redesigns) {
    JsonNode report = run(redesigns);
    assertThat(report.path("status").asString())
        .as("%s%n%s%n%s", redesigns, agent.replies().getLast(), flow)
        .isEqualTo("ok");
    assertThat(site.deeds()).as("%s", redesigns).isEqualTo(recorded);
    if (app == App.LIBRARY) {
      assertThat(report.at("/results/result1").asString()).isEqualTo("On loan");
    }
    return report;
  }

  private void failsAtTheKeyStep() {
    List<JsonNode> steps = flow.path("steps").valueStream().toList();
    var key =
        (ObjectNode)
            steps.stream()
                .filter(step -> step.at("/element/name").asString("").equals(app.key))
                .findFirst()
                .orElse(steps.getLast());
    int number = steps.indexOf(key) + 1;
    key.withObjectProperty("args").put("timeout_ms", 1500);
    agent.call(
        "flow", "action", "save", "name", "task", "steps", List.of(key), "from_step", number);

    Map.of("gone", "NOT_FOUND", "twin", "AMBIGUOUS")
        .forEach((redesign, code) -> {
          JsonNode report = run(List.of(redesign));
          assertThat(report.path("failed_step").asInt(0))
              .as("%s%n%s%n%s", redesign, agent.replies().getLast(), flow)
              .isEqualTo(number);
          assertThat(report.path("steps").path(number - 1).path("error").asString())
              .startsWith(code);
          assertThat(site.deeds()).isEqualTo(recorded.subList(0, site.deeds().size()));
        });
  }

  private JsonNode run(List<String> redesigns) {
    agent.call("navigate", "url", "about:blank");
    site.redesign(redesigns);
    // The journal keeps neither passwords nor files.
    Map<String, String> params =
        switch (app) {
          case LOGIN -> Map.of("password", "open sesame");
          case SETTINGS -> Map.of("content", "aGk=");
          default -> Map.of();
        };
    return agent.fields("flow", "action", "run", "name", "task", "params", params).path("report");
  }
}
