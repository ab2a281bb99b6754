package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.server.Node;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What a client is told of the tools, at either door, is the contract's and is the same. */
class ParityTest {
  /** Each tool, its route and its arguments; a star marks those that are required. */
  private static final String PROMISED =
      """
      open_session POST /browser url browser width height page_load_timeout script_timeout fresh restore_site_data insecure record capture
      end_browser DELETE /browser
      navigate POST /browser/navigate url*
      interact POST /browser/interact/{action} action* selector* glide url wait_timeout
      drag POST /browser/drag selector* to by_x by_y glide url wait_timeout
      write POST /browser/write selector* text secret clear submit url wait_timeout
      press_key POST /browser/press-key key* selector url wait_timeout
      extract POST /browser/extract selector* url wait_timeout
      outline POST /browser/outline selector text limit interactive url wait_timeout
      assert POST /browser/assert script* message stable_for url wait_timeout
      screenshot POST /browser/screenshot selector full_page width height save filename url wait_timeout
      print POST /browser/print format landscape background filename url
      execute_script POST /browser/script script* url
      frame POST /browser/frame action selector index wait_timeout
      dialog POST /browser/dialog action text wait_timeout
      resize POST /browser/resize width height
      upload_file POST /browser/upload selector* text content file filename mime_type url wait_timeout
      save_site_data POST /browser/save-site-data url
      network_body POST /browser/network-body id*
      save_flow PUT /flows/{name} name* steps* description parameters timeout
      delete_flow DELETE /flows/{name} name*
      run_flow POST /flows/{name}/runs name* params verbose
      """;

  private static final Served SERVED = WorkspaceContract.shared(TestDriver.HEADLESS_SHELL);
  private static final Map<String, JsonNode> TOOLS = new LinkedHashMap<>();
  private static JsonNode api;

  @BeforeAll
  static void ask() {
    String list = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}";
    Json.parse(SERVED.post("/mcp", list, "MCP-Protocol-Version", "2025-11-25").body())
        .at("/result/tools")
        .forEach(tool -> TOOLS.put(tool.path("name").asString(), tool));
    api = Json.parse(SERVED.get("/openapi.json").body());
  }

  static Stream<String> promised() {
    return PROMISED.lines();
  }

  @ParameterizedTest
  @MethodSource("promised")
  void eachToolIsOneRouteWithTheSameSchema(String promise) {
    List<String> words = List.of(promise.split(" "));
    assertThat(TOOLS).containsKey(words.getFirst());
    JsonNode tool = TOOLS.get(words.getFirst()).path("inputSchema");
    List<String> required = tool.path("required").valueStream().map(JsonNode::asString).toList();
    assertThat(tool.path("properties").propertyNames())
        .map(name -> required.contains(name) ? name + "*" : name)
        .containsExactlyInAnyOrderElementsOf(words.subList(3, words.size()));

    JsonNode route =
        api.path("paths").path(words.get(2)).path(words.get(1).toLowerCase(Locale.ROOT));
    assertThat(route.path("operationId").asString()).isEqualTo(words.getFirst());
    ObjectNode arguments = Json.object();
    route
        .at("/requestBody/content/application~1json/schema/properties")
        .forEachEntry(arguments::set);
    route
        .path("parameters")
        .valueStream()
        .filter(each -> each.has("name"))
        .forEach(each -> arguments.set(each.path("name").asString(), each.path("schema")));
    assertThat(arguments).isEqualTo(tool.path("properties"));
    assertThat(SERVED.send(words.get(1), words.get(2).replaceAll("[{}]", ""), "").body())
        .contains("names no workspace");
  }

  @Test
  void thereIsNoOtherToolAndOnlyThreeAreReadOnly() {
    assertThat(TOOLS.keySet())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(promised().map(line -> line.split(" ", 2)[0]), Stream.of("keep_file"))
                .toList());
    assertThat(TOOLS.keySet())
        .filteredOn(name -> TOOLS.get(name).at("/annotations/readOnlyHint").asBoolean())
        .containsExactlyInAnyOrder("extract", "outline", "network_body");
  }

  @Test
  void aFlowMayUseEveryActionButThree() {
    JsonNode schema = Json.parse(SERVED.get("/schemas/flow").body());
    assertThat(schema.path("$defs").propertyNames())
        .containsExactlyInAnyOrderElementsOf(
            promised()
                .map(line -> line.split(" ", 2)[0])
                .filter(name -> !name.matches("open_session|end_browser|network_body|.*_flow"))
                .toList());
    assertThat(schema.at("/$defs/navigate/properties"))
        .isEqualTo(TOOLS.get("navigate").at("/inputSchema/properties"));
    assertThat(schema.at("/properties/steps/items/properties").propertyNames())
        .containsExactly("tool", "args", "id", "note", "onError", "return");
  }

  @Test
  void openApiIsTheSameValidDocumentInBothForms(@TempDir Path folder) throws Exception {
    String yaml = SERVED.get("/openapi.yaml").body();
    assertThat(new YAMLMapper().readTree(yaml)).isEqualTo(api);
    assertThat(
            Node.run(
                List.of(
                    "validate-openapi.js",
                    Files.writeString(folder.resolve("api.yaml"), yaml).toString())))
        .contains("valid 3.1");
  }
}
