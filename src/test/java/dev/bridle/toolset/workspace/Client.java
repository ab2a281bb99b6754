package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Served;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A client of the workspace toolset, which knows only its contract. Arguments come in pairs; a
 * value may be a map, a list or a JSON tree.
 */
final class Client {
  /** MCP is the official Java client, connected anew for every call as n8n does it. */
  enum Door {
    MCP,
    REST
  }

  /** Over MCP, {@code status} is 0. A picture is the field {@code image} at both doors. */
  record Answer(int status, JsonNode fields, String error) {}

  private static final Map<String, String> ROUTES =
      Map.ofEntries(
          Map.entry("open_session", "POST /browser"),
          Map.entry("end_browser", "DELETE /browser"),
          Map.entry("interact", "POST /browser/interact/{action}"),
          Map.entry("execute_script", "POST /browser/script"),
          Map.entry("upload_file", "POST /browser/upload"),
          Map.entry("save_flow", "PUT /flows/{name}"),
          Map.entry("delete_flow", "DELETE /flows/{name}"),
          Map.entry("run_flow", "POST /flows/{name}/runs"));

  private final Served served;
  private final Door door;
  private final String workspace;

  Client(Served served, Door door, String workspace) {
    this.served = served;
    this.door = door;
    this.workspace = workspace;
  }

  String workspace() {
    return workspace;
  }

  /** The result of a call that must succeed. */
  JsonNode call(String tool, Object... arguments) {
    Answer answer = attempt(tool, arguments);
    assertThat(answer.error()).as(tool).isEmpty();
    return answer.fields();
  }

  /** The error of a call that must fail, over REST with this status. */
  String fails(int status, String tool, Object... arguments) {
    Answer answer = attempt(tool, arguments);
    assertThat(answer.error()).as(tool + " gave " + answer.fields()).isNotEmpty();
    assertThat(answer.status()).as(answer.error()).isEqualTo(door == Door.REST ? status : 0);
    return answer.error();
  }

  Answer attempt(String tool, Object... arguments) {
    ObjectNode given = object(arguments);
    if (door == Door.MCP) {
      try (McpSyncClient client = connect()) {
        return answer(client.callTool(request(tool, given)));
      }
    }
    String[] route =
        ROUTES.getOrDefault(tool, "POST /browser/" + tool.replace('_', '-')).split(" ", 2);
    String path =
        Pattern.compile("\\{(\\w+)}")
            .matcher(route[1])
            .replaceAll(name -> URLEncoder.encode(given.remove(name.group(1)).asString(), UTF_8));
    return answer(rest(route[0], path, Json.text(given)));
  }

  /** A resource that must be there: by its URI over MCP, and by its twin's path over REST. */
  JsonNode read(String uri, String path) {
    if (door == Door.MCP) {
      try (McpSyncClient client = connect()) {
        var contents =
            client.readResource(McpSchema.ReadResourceRequest.builder(uri).build()).contents();
        return Json.parse(((McpSchema.TextResourceContents) contents.getFirst()).text());
      }
    }
    Answer answer = answer(rest("GET", path, ""));
    assertThat(answer.error()).as(path).isEmpty();
    return answer.fields();
  }

  /** What a script returns. */
  JsonNode script(String body) {
    return call("execute_script", "script", body).path("result");
  }

  HttpResponse<String> rest(String method, String path, String body) {
    return served.send(method, path, body, "X-Workspace", workspace);
  }

  McpSyncClient connect() {
    return connect(served, "/mcp?workspace=" + workspace);
  }

  static McpSyncClient connect(Served served, String endpoint, String... headers) {
    McpSyncClient client = builder(served, endpoint, headers).build();
    client.initialize();
    return client;
  }

  static McpClient.SyncSpec builder(Served served, String endpoint, String... headers) {
    var transport =
        HttpClientStreamableHttpTransport.builder(served.url(""))
            .endpoint(endpoint)
            .requestBuilder(
                headers.length == 0
                    ? HttpRequest.newBuilder()
                    : HttpRequest.newBuilder().headers(headers))
            .build();
    return McpClient.sync(transport).requestTimeout(Duration.ofMinutes(2));
  }

  static CallToolRequest request(String tool, ObjectNode arguments) {
    return CallToolRequest.builder(tool)
        .arguments(McpJsonDefaults.getMapper(), Json.text(arguments))
        .build();
  }

  static Answer answer(CallToolResult result) {
    String text = ((McpSchema.TextContent) result.content().getFirst()).text();
    if (Boolean.TRUE.equals(result.isError())) {
      return new Answer(0, Json.object(), text);
    }
    var fields = (ObjectNode) Json.parse(text);
    assertThat(Json.parse(Json.text(JsonMapper.shared().valueToTree(result.structuredContent()))))
        .isEqualTo(fields);
    if (result.content().getLast() instanceof McpSchema.ImageContent image) {
      fields.put("image", image.data());
    }
    return new Answer(0, fields, "");
  }

  static Answer answer(HttpResponse<String> response) {
    JsonNode body = Json.parse(response.body());
    if (response.statusCode() == 200) {
      return new Answer(200, body, "");
    }
    assertThat(body.propertyNames()).containsExactly("error");
    return new Answer(response.statusCode(), Json.object(), body.path("error").stringValue());
  }

  static ObjectNode object(Object... pairs) {
    ObjectNode object = Json.object();
    for (int i = 0; i < pairs.length; i += 2) {
      object.set((String) pairs[i], JsonMapper.shared().valueToTree(pairs[i + 1]));
    }
    return object;
  }
}
