package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.server.Node;
import dev.bridle.testing.Served;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Profiles as records: no browser starts here. */
class ProfileRoutesTest {
  @TempDir static Path data;
  private static Served server;
  private static Api api;

  @BeforeAll
  static void start() {
    server = Api.serve(data, settings -> settings);
    api = Api.of(server);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aProfileIsMadeFoundChangedAndDeletedUnderEitherPrefix() {
    JsonNode made =
        api.expect(
                201,
                "POST",
                "/api/browser/browsers",
                "\uFEFF{'name':' Größe: Café Orders ','description':'Night shift','metadata':{'a':null}}")
            .path("browser");
    assertThat(made.path("id").asString()).matches("brw_[0-9a-f]{16}");
    assertThat(made.path("key").asString()).isEqualTo("grosse-cafe-orders");
    assertThat(made.propertyNames())
        .contains("status", "tenantId", "projectId", "createdBy", "createdAt", "updatedAt");
    assertThat(api.get("/browsers/grosse-cafe-orders").path("browser")).isEqualTo(made);

    String path = "/browsers/" + made.path("id").asString();
    JsonNode changed =
        api.expect(200, "PATCH", path, "{'key':'orders','status':'disabled','metadata':null}")
            .path("browser");
    assertThat(changed.propertyNames())
        .contains("updatedBy", "description")
        .doesNotContain("metadata");
    api.error(404, "GET", "/browsers/grosse-cafe-orders", "");
    assertThat(Api.each(api.get("/browsers?status=disabled&search=NIGHT").path("browsers"), "key"))
        .containsExactly("orders");
    assertThat(api.get("/browsers?status=active&search=night").path("browsers")).isEmpty();
    assertThat(api.error(500, "POST", "/sessions", "{'browserId':'orders'}")).contains("disabled");
    api.error(403, "GET", "/orders/mcp/sse", "");

    api.expect(204, "DELETE", "/browsers/orders", "");
    api.error(404, "GET", path, "");
    api.error(404, "GET", "/orders/mcp/sse", "");
  }

  @Test
  void keysThatClashAreNumberedEvenWhenMadeAtOnce() {
    List<String> keys =
        IntStream.range(0, 4)
            .mapToObj(_ ->
                CompletableFuture.supplyAsync(
                    () ->
                        api.expect(201, "POST", "/browsers", "{'name':'Twin'}")
                            .at("/browser/key")
                            .asString(),
                    Thread::startVirtualThread))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(keys).containsExactlyInAnyOrder("twin", "twin-2", "twin-3", "twin-4");
    assertThat(
            api.expect(201, "POST", "/browsers", "{'name':'Sessions'}")
                .at("/browser/key")
                .asString())
        .isEqualTo("sessions-2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          400 | {}                                                                 | name is missing
          400 | {'name':' x '}                                                     | length of name
          400 | {'name':'ab','colour':1}                                           | "colour" is not known
          400 | {'name':'ab','key':'Not Kebab'}                                    | key cannot be
          400 | {'name':'ab','defaultSessionConfig':{'viewport':{'width':9,'height':600}}} | defaultSessionConfig.viewport.width
          400 | {'name':'ab','defaultSessionConfig':{'access':{'allowList':['a b/c']}}}    | access.allowList
          400 | {'name':'ab','defaultSessionConfig':{'options':{'proxy':'http://p:1'}}}    | options cannot hold "proxy"
          400 | {'name':'ab','defaultSessionConfig':{'options':{'headers':{'a':'b'}}}}     | options cannot hold "headers"
          400 | {'name':'ab','defaultSessionConfig':{'options':{'time_zone':'Mars'}}}      | time_zone
          400 | {'name':'ab','defaultSessionConfig':{'options':{'record':true}}}           | options cannot hold "record"
          400 | {'name':'ab','defaultSessionConfig':{'options':{'active_tab':true}}}       | options cannot hold "active_tab"
          400 | {'name':'ab','defaultSessionConfig':{'options':{'block_private':false}}}   | options cannot hold "block_private"
          400 | {'name':'ab','defaultRunOptions':{'temperature':3}}                | defaultRunOptions.temperature
          400 | {'name':'ab','node':'a b'}                                         | node
          400 | {'name':                                                           | not valid JSON
          404 | {'name':'ab','artifactBucketKey':'../up'}                          | profiles.buckets
          """)
  void aBadProfileIsRefusedByItsPath(int status, String body, String words) {
    assertThat(api.error(status, "POST", "/browsers", body)).contains(words);
    assertThat(api.get("/browsers?search=ab").path("browsers")).isEmpty();
  }

  @Test
  void aBadQueryOrNoTokenIsRefused() {
    assertThat(api.error(400, "GET", "/sessions?limit=many", "")).contains("limit");
    assertThat(api.error(400, "GET", "/sessions?status=gone", "")).contains("ready");
    api.error(404, "GET", "/sessions/nonsense", "");
    assertThat(new Api(api.origin(), "wrong").error(401, "GET", "/browsers", "")).contains("token");
  }

  @Test
  void aServerThatWorksInAPersonsBrowserOpensNoSession(@TempDir Path folder) {
    try (Served borrowing = Served.with(folder, Map.of("BRIDLE_CDP_URL", server.url("")))) {
      Api client = Api.of(borrowing);
      assertThat(
              client.error(500, "POST", "/sessions", "{'browserId':'" + client.profile("") + "'}"))
          .contains("share their logins");
    }
  }

  @Test
  void openApiDescribesEveryRoute(@TempDir Path folder) throws Exception {
    String document = server.get("/openapi.json", Served.bearer(Api.TOKEN)).body();
    assertThat(
            Node.run(
                List.of(
                    "validate-openapi.js",
                    Files.writeString(folder.resolve("api.json"), document).toString())))
        .contains("valid 3.1");
    JsonNode paths = Json.parse(document).path("paths");
    assertThat(server.server().routes().stream().filter(route -> route.path().startsWith("/api/")))
        .hasSize(43)
        .allMatch(
            route -> paths.path(route.path()).has(route.method().name().toLowerCase(Locale.ROOT)));
    assertThat(paths.findValuesAsString("operationId")).doesNotHaveDuplicates();
  }
}
