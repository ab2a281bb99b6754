package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Examples;
import dev.bridle.testing.Examples.Example;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The resources, prompts and skill of Bridle's own toolset. */
class OwnLibraryTest {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  @TempDir Path data;
  @AutoClose final Site shop = new Site();
  private final Map<String, String> variables = new HashMap<>();

  @BeforeEach
  void openShop() throws IOException {
    Examples.openShop(shop, data.resolve("secrets"));
    variables.put("BRIDLE_SECRETS_DIRS", data.resolve("secrets").toString());
  }

  @Test
  void everyCallInTheSkillWorksAndResourcesShowWhatCameOfThem() {
    try (Served served = Served.with(data, variables)) {
      assertThat(json(served, "workspace://current").path("open").asBoolean(true)).isFalse();
      assertThat(json(served, "workspace://network").path("capture").asBoolean(true)).isFalse();
      call(served, "capture", Agent.arguments("action", "start"));
      String skill = read(served, "skill://bridle/SKILL.md").path("text").asString();
      for (Example example : Examples.in(skill, shop)) {
        if (example.kind().equals("calls")) {
          example.check(call(served, example.word(), example.arguments()));
        }
      }

      call(served, "flow", Agent.arguments("action", "save", "name", "all"));
      call(served, "screenshot", Json.object());
      assertThat(json(served, "flow://flows").at("/flows/0/name").asString()).isEqualTo("all");
      assertThat(json(served, "flow://flows/all").at("/steps/0/tool").asString())
          .isEqualTo("navigate");
      assertThat(json(served, "secret://secrets").at("/secrets/0/name").asString())
          .isEqualTo("shop");
      assertThat(json(served, "workspace://network?filter=xhr&pages=5").path("count").asInt())
          .isOne();
      assertThat(json(served, "workspace://network/1.1").has("response_headers")).isTrue();
      assertThat(json(served, "workspace://console").path("entries").isArray()).isTrue();
      assertThat(json(served, "workspace://site-data").path("sites").isArray()).isTrue();
      JsonNode picture =
          read(served, json(served, "workspace://files/screenshots").at("/files/0/uri").asString());
      assertThat(picture.path("mimeType").asString()).isEqualTo("image/png");
      assertThat(picture.path("blob").asString()).startsWith("iVBOR");
      ObjectNode prompt =
          Json.object()
              .put("name", "repair_flow")
              .set("arguments", Agent.arguments("flow", "all", "step", "2"));
      assertThat(
              ask(served, "prompts/get", prompt).at("/result/messages/0/content/text").asString())
          .startsWith("Repair the flow all, which fails at step 2.");
    }
  }

  @Test
  void aResourceIsRefusedWhereItsToolIs() {
    variables.put("BRIDLE_POLICY_DENY_TOOLS", "secrets");
    variables.put("BRIDLE_MCP_SKILL", "false");
    try (Served served = Served.with(data, variables)) {
      assertThat(
              ask(served, "resources/read", Json.object().put("uri", "secret://secrets"))
                  .at("/error/message")
                  .asString())
          .contains("BLOCKED");
      assertThat(ask(served, "resources/list", Json.object()).toString())
          .contains("flow://flows")
          .doesNotContain("skill:");
    }
  }

  @Test
  void everyCommandInTheSkillWorks() {
    variables.put("PATH", System.getenv("PATH"));
    variables.put("HOME", data.toString());
    variables.put("BRIDLE_DATA_DIR", data.toString());
    variables.put("BRIDLE_PORT", "0");
    variables.put(
        "BRIDLE_BROWSER_PATH",
        TestDriver.HEADLESS_SHELL.settings(data).get(Keys.BROWSER_PATH).toString());
    List<Example> commands =
        Examples.in(bridle("skill"), shop).stream()
            .filter(each -> each.kind().equals("sh"))
            .toList();
    assertThat(commands).isNotEmpty().allMatch(each -> each.word().equals("bridle"));
    try {
      commands.forEach(example -> example.check(bridle(example.rest())));
    } finally {
      run("stop", new ByteArrayOutputStream());
    }
  }

  private String bridle(String line) {
    var output = new ByteArrayOutputStream();
    int status = run(line, output);
    assertThat(status).as(line + ": " + output.toString(UTF_8)).isZero();
    return output.toString(UTF_8);
  }

  private int run(String line, OutputStream output) {
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), output, new PrintStream(output, true, UTF_8), variables);
    return new Dispatcher(terminal)
        .run(
            WORD.matcher(line)
                .results()
                .map(word -> requireNonNullElse(word.group(1), word.group()))
                .toList());
  }

  private static String call(Served served, String tool, ObjectNode arguments) {
    JsonNode result =
        ask(served, "tools/call", Json.object().put("name", tool).set("arguments", arguments))
            .path("result");
    assertThat(result.path("isError").asBoolean(false)).as(result.toString()).isFalse();
    return result.at("/content/0/text").asString();
  }

  private static JsonNode json(Served served, String uri) {
    return Json.parse(read(served, uri).path("text").asString());
  }

  private static JsonNode read(Served served, String uri) {
    JsonNode answer = ask(served, "resources/read", Json.object().put("uri", uri));
    assertThat(answer.has("result")).as(answer.toString()).isTrue();
    return answer.at("/result/contents/0");
  }

  private static JsonNode ask(Served served, String method, ObjectNode params) {
    ObjectNode request =
        Json.object()
            .put("jsonrpc", "2.0")
            .put("id", 1)
            .put("method", method)
            .set("params", params);
    return Json.parse(served.post("/mcp", Json.text(request)).body());
  }
}
