package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Calls tools over HTTP, and holds every result to the envelope. Arguments come in pairs. */
record ZenClient(Served served) implements AutoCloseable {
  /** The whole JSON-RPC response. */
  JsonNode send(String tool, Object... arguments) {
    return Json.parse(
        served
            .post("/mcp", Served.toolCall("zen_browser_" + tool, Agent.arguments(arguments)))
            .body());
  }

  JsonNode result(String tool, Object... arguments) {
    JsonNode reply = send(tool, arguments);
    JsonNode fields = reply.at("/result/structuredContent");
    assertThat(fields.propertyNames())
        .as("%s", reply)
        .containsExactly("exitCode", "stdout", "stderr", "response");
    boolean success = fields.at("/response/success").asBoolean();
    assertThat(reply.at("/result/isError").booleanValue()).isEqualTo(!success);
    assertThat(fields.path("exitCode").asInt()).isEqualTo(success ? 0 : 1);
    assertThat(Json.parse(fields.path("stdout").asString())).isEqualTo(fields.path("response"));
    return reply.path("result");
  }

  /** The {@code data} of a call that must succeed. */
  JsonNode call(String tool, Object... arguments) {
    JsonNode response = result(tool, arguments).at("/structuredContent/response");
    assertThat(response.path("success").asBoolean()).as("%s: %s", tool, response).isTrue();
    return response.path("data");
  }

  /** The text block of a call that must succeed. */
  String text(String tool, Object... arguments) {
    JsonNode result = result(tool, arguments);
    assertThat(result.path("isError").asBoolean()).as("%s: %s", tool, result).isFalse();
    return result.at("/content/0/text").asString();
  }

  /** The message of a call that must fail with this code. */
  String refused(String code, String tool, Object... arguments) {
    JsonNode result = result(tool, arguments);
    JsonNode response = result.at("/structuredContent/response");
    assertThat(response.at("/data/code").asString("")).as("%s: %s", tool, response).isEqualTo(code);
    assertThat(result.at("/content/0/text")).isEqualTo(response.path("error"));
    return response.path("error").asString();
  }

  /** The ref that a new snapshot gives the control of this name. */
  String ref(String name) {
    JsonNode data = call("snapshot");
    return data.path("refs")
        .propertyStream()
        .filter(entry -> entry.getValue().path("name").asString().equals(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + name + " in " + data.path("snapshot")));
  }

  @Override
  public void close() {
    served.close();
  }
}
