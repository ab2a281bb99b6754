package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Messages as a client writes them, and a way to pipe them through a stdio server. */
final class Messages {
  static final Caller CALLER = Caller.local(Path.of("project"));

  /** The members of {@code params} by which a request of 2026-07-28 describes itself. */
  static final String STATELESS =
      """
      "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",\
      "io.modelcontextprotocol/clientCapabilities":{}}\
      """;

  private Messages() {}

  static String request(int id, String method, String params) {
    return "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":{%s}}"
        .formatted(id, method, params);
  }

  static String initialize(String revision) {
    return request(0, "initialize", "\"protocolVersion\":\"" + revision + "\"");
  }

  static String ping(int id) {
    return request(id, "ping", "");
  }

  static String call(int id, String tool, String arguments) {
    return request(id, "tools/call", "\"name\":\"" + tool + "\",\"arguments\":" + arguments);
  }

  static String watchedCall(int id, String tool) {
    return request(id, "tools/call", "\"name\":\"" + tool + "\",\"_meta\":{\"progressToken\":7}");
  }

  static String cancel(int id) {
    return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":%d}}"
        .formatted(id);
  }

  static String textOf(JsonNode response) {
    return response.at("/result/content/0/text").asString();
  }

  static int errorOf(JsonNode response) {
    return response.at("/error/code").asInt(0);
  }

  static List<String> toolsOf(JsonNode response) {
    return response.at("/result/tools").valueStream().map(t -> t.path("name").asString()).toList();
  }

  static StdioServer server(String... toolSelection) {
    return new StdioServer(new FixtureToolset(), CALLER, List.of(toolSelection));
  }

  static List<JsonNode> pipe(StdioServer server, String... lines) {
    return pipe(server, new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8)));
  }

  static List<JsonNode> pipe(StdioServer server, InputStream input) {
    var output = new ByteArrayOutputStream();
    server.serve(input, output);
    return output.toString(UTF_8).lines().map(Json::parse).toList();
  }
}
