package dev.bridle.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.config.SecretKeys;
import dev.bridle.server.Tool;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadWithModelTest {
  @Test
  void givesTheModelThePageWithoutItsSecrets(@TempDir Path secrets) throws IOException {
    Files.writeString(Files.createDirectory(secrets.resolve("shop")).resolve("pin"), "Vk83&Qp51");
    try (var model = new TestModel("openai");
        var site = new Site();
        Agent agent =
            TestDriver.HEADLESS_SHELL.agent(
                settings -> model.in(settings).with(SecretKeys.DIRS, List.of(secrets)))) {
      site.page(
          "index",
          """
          <ul><li>Tea 4<li>Cake 6</ul><p>Your PIN is Vk83&amp;Qp51.
          <a href="?pin=Vk83%26Qp51">Change it</a>
          """);
      agent.call("navigate", "url", site.url("index"));
      Map<String, String> schema = Map.of("type", "array", "description", "Not Vk83&Qp51");
      model.says("[4, 6]").says("{\"total\": 10}");

      var result = agent.result("read", "instruction", "Prices, not Vk83&Qp51", "schema", schema);
      assertThat(result.text()).isEqualTo("[4,6]");
      assertThat(result.fields().path("data")).hasToString("[4,6]");
      assertThat(model.requests().getFirst().toString())
          .contains("Cake 6", "Your PIN is •••")
          .doesNotContain("Vk83", "Qp51");

      assertThat(agent.call("read", "target", "li", "all", true, "instruction", "The total"))
          .isEqualTo("{\"total\":10}");
      assertThat(model.requests().getLast().toString())
          .contains("Tea 4", "Cake 6")
          .doesNotContain("PIN");

      agent.refused(ErrorCode.NOT_FOUND, "read", "target", "#absent", "instruction", "Any");
      assertThat(model.requests()).hasSize(2);
      assertThat(listedArguments(agent)).contains("instruction", "schema");
    }
  }

  @Test
  void withNoModelTheOptionIsUnlistedAndNamesTheSettings() {
    try (Agent agent = TestDriver.HEADLESS_SHELL.agent()) {
      assertThat(agent.refused(ErrorCode.UNSUPPORTED, "read", "instruction", "Prices"))
          .contains("model.url and model.name");
      assertThat(listedArguments(agent)).contains("target").doesNotContain("instruction");
    }
  }

  private static Collection<String> listedArguments(Agent agent) {
    Tool read = agent.toolset().tool("read").orElseThrow();
    Tool offered = agent.toolset().offer(read, agent.caller()).orElseThrow();
    return offered.brief().path("properties").propertyNames();
  }
}
