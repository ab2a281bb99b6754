package dev.bridle.server.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.Node;
import dev.bridle.server.ServedFixture;
import dev.bridle.server.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class OpenApiTest {
  @AutoClose private final ServedFixture served = ServedFixture.open();

  @Test
  void isTheSameValidDocumentInBothForms(@TempDir Path directory) throws Exception {
    String json = served.get("/openapi.json").body();
    String yaml = served.get("/openapi.yaml").body();

    String report =
        Node.run(
            List.of(
                "validate-openapi.js",
                Files.writeString(directory.resolve("openapi.json"), json).toString(),
                Files.writeString(directory.resolve("openapi.yaml"), yaml).toString()));

    assertThat(report).containsSubsequence("valid 3.1", "valid 3.1");
    assertThat(new YAMLMapper().readTree(yaml)).isEqualTo(Json.parse(json));
  }

  @Test
  void describesEveryToolAndErrorCode() throws Exception {
    JsonNode document = Json.parse(served.get("/openapi.json").body());

    for (Tool tool : new FixtureToolset().tools()) {
      JsonNode operation = document.path("paths").path("/v1/" + tool.name()).path("post");
      assertThat(operation.at("/requestBody/content/application~1json/schema"))
          .isEqualTo(tool.input());
      assertThat(
              operation
                  .at("/responses/200/content/application~1json/schema/properties")
                  .propertyNames())
          .contains("text")
          .containsAll(tool.output().path("properties").propertyNames());
    }
    assertThat(document.at("/components/schemas/Error/properties/error/properties/code/enum"))
        .hasSize(ErrorCode.values().length);
  }

  @Test
  void asksForATokenOnlyIfTheServerDoes() {
    assertThat(OpenApi.document(served.toolset(), false).path("security")).isEmpty();
    assertThat(OpenApi.document(served.toolset(), true).path("security"))
        .isEqualTo(Json.parse("[{\"token\":[]}]"));
  }
}
