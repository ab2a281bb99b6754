package dev.bridle.toolset.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Scratch;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A server with a token, a prefix and a secret, and a shop for its agents to work in. */
final class Deployment implements AutoCloseable {
  static final String TOKEN = "open-sesame";
  static final String PASSWORD = "hunter2-of-the-shop";
  static final String PREFIX = "/tools/bridle";
  static final String TITLE = "Shop " + Person.MARKUP;

  private static Deployment shared;

  final Path data = Scratch.create();
  final Site site = new Site();
  final Served served;

  Deployment(Map<String, String> more) {
    site.document("shop", Site.resourceText("console/shop.html"))
        .download(
            "orders", "orders.csv", "order,state\nA17,Shipped\n".getBytes(StandardCharsets.UTF_8))
        .handle(
            "stock",
            request ->
                request
                    .contentType("application/json")
                    .result("{\"left\":\"" + Person.MARKUP + "\"}"));
    try {
      Path secret = Files.createDirectories(data.resolve("secrets/shop"));
      Files.writeString(secret.resolve("password"), PASSWORD);
      Files.writeString(secret.resolve("_description"), "The shop's back office");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> variables = new HashMap<>(more);
    variables.put("BRIDLE_AUTH_TOKEN", TOKEN);
    variables.put("BROWSER_BLOCK_PRIVATE_NETWORK", "false");
    variables.put("BRIDLE_ROUTE_PREFIX", PREFIX);
    variables.put("BRIDLE_SECRETS_DIRS", data.resolve("secrets").toString());
    served = Served.with(data, variables);
  }

  static synchronized Deployment shared() {
    if (shared == null) {
      shared = new Deployment(Map.of());
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  String url(String path) {
    return served.url(PREFIX + path);
  }

  /** As the owner. The body is given as name, value, name, value… */
  HttpResponse<String> send(String method, String path, Object... body) {
    return served.send(
        method,
        PREFIX + path,
        body.length == 0 ? "" : Json.text(Agent.arguments(body)),
        Served.bearer(TOKEN));
  }

  JsonNode json(String method, String path, Object... body) {
    HttpResponse<String> reply = send(method, path, body);
    assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 201);
    return Json.parse(reply.body());
  }

  /** Calls one of Bridle's own tools. */
  JsonNode tool(String workspace, String tool, Object... arguments) {
    return json("POST", "/v1/" + tool + "?workspace=" + workspace, arguments);
  }

  /** Looks an order up, in three steps. */
  void lookUp(String workspace) {
    tool(workspace, "navigate", "url", site.url("shop"));
    tool(workspace, "fill", "target", "label=Order", "value", "A17");
    tool(workspace, "click", "target", "button \"Find\"");
  }

  /** A workspace's row in the list. */
  JsonNode row(String name) {
    return json("GET", "/admin/workspaces")
        .path("workspaces")
        .valueStream()
        .filter(row -> row.path("name").asString().equals(name))
        .findAny()
        .orElseThrow();
  }

  @Override
  public void close() {
    served.close();
    site.close();
    Scratch.delete(data);
  }
}
