package dev.bridle.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.input.Operation.Reply;
import dev.bridle.server.http.Documented;
import dev.bridle.server.http.Route;
import dev.bridle.testing.Served;
import dev.bridle.text.Percent;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Learns a server's operations as a client would: from tools/list, or from OpenAPI. */
record HttpDoors(Served server, List<String> headers) {
  static final String LIST = "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}";

  private static final Pattern IN_PATH = Pattern.compile("[{<](\\w+)[}>]");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** The console's routes publish no schema. These are the fields that any of them reads. */
  private static final JsonNode CONSOLE_FIELDS =
      Json.parse(
          """
          {"properties":{"name":{},"description":{},"yaml":{},"params":{"type":"object"},
          "from":{"type":"integer"},"to":{"type":"integer"},"before":{"type":"integer"},
          "events":{"type":"array","items":{"properties":{"type":{},"x":{"type":"number"}}}}},
          "required":["name","yaml","from","to"]}
          """);

  static List<Operation> tools(Function<String, Reply> post) {
    return Json.parse(post.apply(LIST).body())
        .at("/result/tools")
        .valueStream()
        .map(tool ->
            new Operation(
                tool.path("name").asString(),
                tool.path("inputSchema"),
                tool.path("outputSchema"),
                given -> post.apply(Served.toolCall(tool.path("name").asString(), given))))
        .toList();
  }

  List<Operation> mcp(String path) {
    List<String> all = new ArrayList<>(headers);
    server
        .post(path, Served.INITIALIZE, headers.toArray(String[]::new))
        .headers()
        .firstValue("Mcp-Session-Id")
        .ifPresent(id -> all.addAll(List.of("Mcp-Session-Id", id)));
    return tools(message -> new HttpDoors(server, all).send("POST", path, message));
  }

  /** A route whose body has several forms is an operation for each. */
  List<Operation> rest(String documentPath) {
    JsonNode document = Json.parse(send("GET", documentPath, "").body());
    List<Operation> operations = new ArrayList<>();
    for (var path : document.path("paths").properties()) {
      for (var method : path.getValue().properties()) {
        JsonNode described = resolved(method.getValue(), document, 0);
        JsonNode body = described.at("/requestBody/content/application~1json/schema");
        JsonNode responses = described.path("responses");
        JsonNode success = responses.path(responses.has("201") ? "201" : "200");
        for (JsonNode form : body.has("oneOf") ? body.path("oneOf") : List.of(body)) {
          operations.add(
              route(
                  method.getKey().toUpperCase(Locale.ROOT),
                  path.getKey(),
                  form.equals(body) ? "" : " " + form.path("title").asString(""),
                  form,
                  described.path("parameters"),
                  success.at("/content/application~1json/schema")));
        }
      }
    }
    return operations;
  }

  /** Those of the console, the live view, the links and the probes. */
  List<Operation> undocumented() {
    return server.offer().options().moreRoutes().stream()
        .filter(route -> !(route.handler() instanceof Documented))
        .map(this::route)
        .toList();
  }

  /** Of a stream of events, it takes only the status. */
  Reply send(String method, String path, String body) {
    for (int left = 3; ; left--) {
      try {
        return sendOnce(method, path, body);
      } catch (UncheckedIOException e) {
        // A route that needs no body answers and hangs up, maybe while a large one is being sent.
        if (left == 0 || e.getCause() instanceof HttpTimeoutException) {
          throw e;
        }
      }
    }
  }

  private Reply sendOnce(String method, String path, String body) {
    var request =
        HttpRequest.newBuilder(URI.create(server.url(path)))
            .timeout(Duration.ofMinutes(2))
            .headers(headers.toArray(String[]::new))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    try {
      var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      try (InputStream in = response.body()) {
        boolean endless =
            method.equals("GET")
                && response.headers().firstValue("Content-Type").orElse("").contains("event-");
        return new Reply(
            response.statusCode(), endless ? "" : new String(in.readAllBytes(), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + Texts.shorten(path, 200), e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private Operation route(Route route) {
    JsonNode none = Json.object().missingNode();
    return route(route.method().name(), route.path(), "", CONSOLE_FIELDS, none, none);
  }

  private Operation route(
      String method, String path, String form, JsonNode body, JsonNode parameters, JsonNode gives) {
    ObjectNode takes = body instanceof ObjectNode object ? object.deepCopy() : Json.object();
    ObjectNode properties = takes.withObjectProperty("properties");
    List<String> inPath = IN_PATH.matcher(path).results().map(name -> name.group(1)).toList();
    for (String name : inPath) {
      properties.putObject(name).put("type", "string");
      takes.withArrayProperty("required").add(name);
    }
    List<String> inQuery = new ArrayList<>();
    for (JsonNode parameter : parameters) {
      String name = parameter.path("name").asString("");
      if (parameter.path("in").asString("").equals("query") && !name.equals("workspace")) {
        properties.set(name, parameter.path("schema"));
        inQuery.add(name);
        if (parameter.path("required").asBoolean(false)) {
          takes.withArrayProperty("required").add(name);
        }
      }
    }
    return new Operation(
        method + " " + path + form,
        takes,
        gives,
        given -> {
          ObjectNode rest = given.deepCopy().without(inPath);
          String address = IN_PATH.matcher(path).replaceAll(it -> inUrl(given.path(it.group(1))));
          Stream<String> names =
              method.equals("GET") ? rest.propertyNames().stream() : inQuery.stream();
          List<String> query =
              names.filter(rest::has).map(name -> name + "=" + inUrl(rest.path(name))).toList();
          return send(
              method,
              query.isEmpty() ? address : address + "?" + String.join("&", query),
              method.matches("GET|DELETE") ? "" : Json.text(rest.without(inQuery)));
        });
  }

  /** Short enough to get past Jetty, which refuses a long address by itself. */
  private static String inUrl(JsonNode value) {
    String text =
        value.isMissingNode() ? "" : value.isString() ? value.asString() : Json.text(value);
    return Percent.encode(text.substring(0, Math.min(text.length(), 600)));
  }

  private static JsonNode resolved(JsonNode node, JsonNode document, int depth) {
    if (node.path("$ref").isString()) {
      JsonNode named = document.at(node.path("$ref").asString().substring(1));
      return depth > 4 ? Json.object() : resolved(named, document, depth + 1);
    }
    if (node.isObject()) {
      ObjectNode object = Json.object();
      node.forEachEntry((key, value) -> object.set(key, resolved(value, document, depth)));
      return object;
    }
    return node.isArray()
        ? Json.array().addAll(node.valueStream().map(it -> resolved(it, document, depth)).toList())
        : node;
  }
}
