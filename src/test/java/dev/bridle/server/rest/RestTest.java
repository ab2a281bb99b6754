package dev.bridle.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.WireJson;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RestTest {
  @AutoClose
  private final ServedFixture served =
      ServedFixture.start(new FixtureToolset(), null, List.of("echo"));

  @Test
  void repliesWithTextBesideTheFieldsWhateverTheContentType() throws Exception {
    var reply =
        served.post(
            "/v1/echo",
            "{\"say\":\"a=b&c 100% é😀\"}",
            "Content-Type",
            "application/x-www-form-urlencoded");

    assertThat(reply.statusCode()).isEqualTo(200);
    assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/json");
    assertThat(Json.parse(reply.body()))
        .isEqualTo(Json.parse("{\"text\":\"a=b&c 100% é😀\",\"length\":14}"));
  }

  @Test
  void takesNoBodyForNoArgumentsAndCarriesAnImage() throws Exception {
    JsonNode image = Json.parse(served.post("/v1/picture", "").body()).path("image");

    assertThat(served.toolset().nextCall().arguments()).isEqualTo(Json.object());
    assertThat(image.path("mime_type").asString()).isEqualTo("image/png");
    assertThat(image.path("base64").asString()).isEqualTo(FixtureToolset.PIXEL.base64());
  }

  @Test
  void hasEveryToolWhateverTheSelection() throws Exception {
    JsonNode listed = Json.parse(served.get("/v1").body()).path("tools");

    assertThat(listed.valueStream().map(tool -> tool.path("name").asString()))
        .containsExactlyElementsOf(served.toolset().tools().stream().map(t -> t.name()).toList());
    assertThat(listed.path(0).path("input")).isEqualTo(served.toolset().tools().get(0).input());
    assertThat(listed.path(0).path("traits")).isEqualTo(Json.array().add("read_only"));
    assertThat(served.post("/v1/extra", "").body()).contains("Opted in.");
  }

  @Test
  void givesEveryFailureItsCodeAndAStatusThatIsNotRetried() throws Exception {
    for (ErrorCode code : ErrorCode.values()) {
      var reply = served.post("/v1/fail", "{\"code\":\"" + code + "\"}");

      assertError(reply, RestErrors.status(code), code, "It went wrong. Try again.");
      assertThat(reply.statusCode()).isGreaterThanOrEqualTo(400).isNotIn(401, 408, 429, 503);
    }
  }

  @Test
  void keepsTheDetailsOfACrashFromTheClient() throws Exception {
    for (String body : List.of("{}", "{\"badly\":true}")) {
      var reply = served.post("/v1/crash", body);

      assertError(reply, 500, ErrorCode.INTERNAL, "/v1/crash");
      assertThat(reply.body()).doesNotContain("private detail", "Exception");
    }
  }

  @Test
  void refusesBodiesThatAreNotArguments() throws Exception {
    assertError(served.post("/v1/echo", "say=hi"), 400, ErrorCode.INVALID_ARGUMENT, "valid JSON");
    assertError(served.post("/v1/echo", "[1]"), 400, ErrorCode.INVALID_ARGUMENT, "JSON object");
    assertError(served.post("/v1/echo", "[".repeat(9999)), 413, ErrorCode.LIMIT_EXCEEDED, "nested");
    assertError(
        served.post("/v1/echo", "{}", "Content-Encoding", "gzip"),
        400,
        ErrorCode.INVALID_ARGUMENT,
        "uncompressed");
    assertThat(served.toolset().hasCalls()).isFalse();
  }

  @Test
  void takesABodyOfTheLargestSizeAndRefusesAStreamedOneBeyondIt() throws Exception {
    int length = WireJson.MAX_BYTES - "{\"say\":\"\"}".length();
    String largest = "{\"say\":\"" + "a".repeat(length) + "\"}";
    HttpRequest beyond =
        HttpRequest.newBuilder(URI.create(served.url("/v1/echo")))
            .POST(
                BodyPublishers.ofInputStream(
                    () -> new ByteArrayInputStream(new byte[WireJson.MAX_BYTES + 1])))
            .build();

    assertThat(served.post("/v1/echo", largest).body()).contains(length + " characters");
    assertError(
        served.client().send(beyond, BodyHandlers.ofString()),
        413,
        ErrorCode.LIMIT_EXCEEDED,
        "64 MiB");
  }

  @Test
  void refusesABodyThatIsAnnouncedTooLargeWithoutWaitingForIt() throws Exception {
    try (Socket socket =
        served.connect(
            "POST /v1/echo HTTP/1.1", "Host: localhost", "Content-Length: 9000000000", "", "{")) {
      var response = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

      assertThat(response.readLine()).startsWith("HTTP/1.1 413");
    }
  }

  @Test
  void wordsWrongPathsAndMethodsLikeAnyOtherError() throws Exception {
    var wrongMethod = served.get("/v1/echo");

    assertError(wrongMethod, 405, ErrorCode.INVALID_ARGUMENT, "Use POST.");
    assertThat(wrongMethod.headers().firstValue("Allow")).hasValue("POST");
    assertError(served.post("/v1", ""), 405, ErrorCode.INVALID_ARGUMENT, "Use GET.");
    assertError(served.post("/v1/ecko", ""), 404, ErrorCode.NOT_FOUND, "Use one of: echo, ");
    assertError(served.get("/"), 404, ErrorCode.NOT_FOUND, "/mcp");
    assertError(served.send("BREW", "/v1/echo", ""), 404, ErrorCode.NOT_FOUND, "/v1/echo");
    assertThat(served.raw("GET /%zz HTTP/1.1", "Host: localhost"))
        .startsWith("HTTP/1.1 400")
        .contains("{\"error\":{\"code\":\"INVALID_ARGUMENT\"");
  }

  @Test
  void takesTheWorkspaceFromQueryOrHeader() throws Exception {
    served.post("/v1/echo", "");
    served.post("/v1/echo?workspace=a%20b", "");
    served.post("/v1/echo", "", "X-Workspace", "c");
    served.post("/v1/echo?workspace=d", "", "X-Workspace", "d");

    assertThat(served.toolset().nextCall().caller()).isEqualTo(Caller.remote(Caller.OWNER, null));
    for (String name : List.of("a b", "c", "d")) {
      assertThat(served.toolset().nextCall().caller()).isEqualTo(Caller.remote(Caller.OWNER, name));
    }
  }

  @Test
  void neverGuessesAtAWorkspace() throws Exception {
    assertError(
        served.post("/v1/echo?workspace=a", "", "X-Workspace", "b"),
        400,
        ErrorCode.INVALID_ARGUMENT,
        "two workspaces");
    assertThat(served.raw("POST /v1/echo?workspace=%zz HTTP/1.1", "Host: localhost"))
        .startsWith("HTTP/1.1 400");
    assertThat(served.toolset().hasCalls()).isFalse();
  }

  private static void assertError(
      HttpResponse<String> reply, int status, ErrorCode code, String words) {
    JsonNode error = Json.parse(reply.body()).path("error");
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
    assertThat(error.path("code").asString()).isEqualTo(code.name());
    assertThat(error.path("message").asString()).contains(words);
  }
}
