package dev.bridle.cli;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code bridle zen TOOL [JSON]}: one MCP call to the zen toolset's server. */
record ZenCommand(Settings settings, Terminal terminal) {
  private static final String PREFIX = "zen_browser_";

  static CommandSpec describe(CommandSpec spec) {
    spec.addPositional(
        positional(0, "TOOL", "Such as zen_browser_open, or just open.").required(true).build());
    spec.addPositional(
        positional(1, "JSON", "Its arguments, as one object.").arity("0..1").build());
    SettingFlags.addTo(spec, true);
    return spec;
  }

  /** Prints the tool's response as JSON. */
  int run(ParseResult parsed) throws IOException {
    String name = parsed.matchedPositionalValue(0, "");
    ObjectNode request =
        Json.object().put("jsonrpc", "2.0").put("id", 1).put("method", "tools/call");
    request
        .putObject("params")
        .put("name", name.startsWith(PREFIX) ? name : PREFIX + name)
        .set("arguments", arguments(parsed.matchedPositionalValue(1, "{}")));
    JsonNode reply = post(request);
    if (reply.has("error")) {
      throw new UsageError(reply.at("/error/message").asString(""), "");
    }
    JsonNode response = reply.at("/result/structuredContent/response");
    terminal.print(Json.text(response.isObject() ? response : reply.path("result")));
    return response.path("success").asBoolean(false) ? Exit.OK : Exit.FAILED;
  }

  private static PositionalParamSpec.Builder positional(
      int index, String label, String description) {
    return PositionalParamSpec.builder()
        .index(Integer.toString(index))
        .paramLabel(label)
        .type(String.class)
        .description(description);
  }

  private static JsonNode arguments(String text) {
    try {
      if (Json.parse(text) instanceof ObjectNode object) {
        return object;
      }
    } catch (JacksonException _) {
      // Refused below.
    }
    throw new UsageError(
        "The arguments are not one JSON object.",
        "Quote them, as in: bridle zen open '{\"url\":\"example.com\"}'");
  }

  private JsonNode post(ObjectNode message) throws IOException {
    String url = "http://127.0.0.1:" + settings.get(Keys.PORT) + "/mcp";
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.text(message)));
    settings
        .find(Keys.AUTH_TOKEN)
        .ifPresent(token -> request.header("Authorization", "Bearer " + token));
    try (HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()) {
      return Json.parse(client.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    } catch (ConnectException | JacksonException e) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No zen server answers at " + url + ".",
          "Start one with: bridle serve --toolset zen",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted", e);
    }
  }
}
