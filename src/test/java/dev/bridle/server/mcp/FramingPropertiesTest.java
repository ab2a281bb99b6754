package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.Messages.ping;
import static dev.bridle.server.mcp.Messages.pipe;
import static dev.bridle.server.mcp.Messages.server;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FramingPropertiesTest {
  private static final String CALL =
      """
      {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{},\
      "cursor":"","protocolVersion":"2025-06-18","clientInfo":{"name":"x"},"capabilities":{},\
      "_meta":{"progressToken":1}}}\
      """;

  private final StdioServer server = server();

  @Property(seed = "1", tries = 300)
  void linesSurviveAnyChunking(
      @ForAll("lines") List<String> lines,
      @ForAll @IntRange(min = 1, max = 70) int chunk,
      @ForAll @IntRange(min = 1, max = 1500) int limit)
      throws IOException {
    String text = String.join("", lines.stream().map(line -> line + "\n").toList());
    var reader = new LineReader(chunked(text.getBytes(UTF_8), chunk), limit);

    for (String expected : lines) {
      assertThat(reader.next())
          .satisfies(line -> {
            assertThat(line.tooLong()).isEqualTo(expected.getBytes(UTF_8).length > limit);
            if (line.tooLong()) {
              assertThat(line.content().size()).isLessThanOrEqualTo(1024);
            } else {
              assertThat(line.content().toString(UTF_8)).isEqualTo(expected);
            }
          });
    }
    assertThat(reader.next()).isNull();
  }

  @Property(seed = "2", tries = 500)
  void noDamageToOneLineReachesTheNext(
      @ForAll @IntRange(max = 150) int position, @ForAll byte[] noise) {
    byte[] call = CALL.getBytes(UTF_8);
    var input = new ByteArrayOutputStream();
    input.write(call, 0, position);
    input.writeBytes(noise);
    input.write(call, position, call.length - position);
    input.writeBytes(("\n" + ping(-1)).getBytes(UTF_8));

    assertThat(pipe(server, new ByteArrayInputStream(input.toByteArray())))
        .contains(Json.parse("{\"jsonrpc\":\"2.0\",\"id\":-1,\"result\":{}}"))
        .noneMatch(reply -> Messages.errorOf(reply) == RpcError.INTERNAL_ERROR);
  }

  @Property(seed = "3")
  void aValueOfAnyTypeAnywhereGetsOneProperAnswer(
      @ForAll("methods") String method,
      @ForAll("places") String place,
      @ForAll("values") JsonNode value) {
    var request = ((ObjectNode) Json.parse(CALL)).put("method", method);
    int slash = place.lastIndexOf('/');
    ((ObjectNode) request.at(place.substring(0, slash)))
        .set(place.substring(slash + 1).replace("~1", "/"), value);

    assertThat(pipe(server, Json.text(request)))
        .singleElement()
        .satisfies(reply -> {
          assertThat(reply.has("result")).isNotEqualTo(reply.has("error"));
          assertThat(Messages.errorOf(reply)).isNotEqualTo(RpcError.INTERNAL_ERROR);
        });
  }

  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.strings().withChars("a\r{\"é€").ofMaxLength(1200).list().ofMaxSize(5);
  }

  @Provide
  Arbitrary<String> methods() {
    return Arbitraries.of("initialize", "ping", "server/discover", "tools/list", "tools/call");
  }

  @Provide
  Arbitrary<String> places() {
    return Arbitraries.of(
        "/jsonrpc",
        "/id",
        "/method",
        "/params",
        "/params/name",
        "/params/arguments",
        "/params/cursor",
        "/params/protocolVersion",
        "/params/clientInfo",
        "/params/clientInfo/name",
        "/params/capabilities",
        "/params/_meta",
        "/params/_meta/progressToken",
        "/params/_meta/io.modelcontextprotocol~1protocolVersion");
  }

  @Provide
  Arbitrary<JsonNode> values() {
    return Arbitraries.of(
            "null", "true", "-1.5", "99999999999999999999", "\"\"", "\"%s\"", "[]", "[{}]", "{}")
        .map(Json::parse);
  }

  private static InputStream chunked(byte[] bytes, int chunk) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] buffer, int offset, int length) {
        return super.read(buffer, offset, Math.min(length, chunk));
      }
    };
  }
}
