package dev.bridle.toolset.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.origin.Origin;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Secrets are listed and typed, and their values come back by no way. */
class SecretsTest extends WorkspaceContract {
  private static final String PASSWORD = "Zq9 &/Xw7";
  private static final Map<String, String> SECRET = Map.of("name", "vault", "key", "password");

  @BeforeEach
  void store() throws IOException {
    Path folder = Files.createDirectories(data().resolve("secrets/vault"));
    Files.writeString(folder.resolve("password"), PASSWORD + "\n");
    Files.writeString(folder.resolve("_description"), "The vault");
    Files.writeString(
        folder.resolve("_allowed_urls"), Origin.of(site.url("")).orElseThrow() + "\n");
  }

  @Test
  void namesAndLinksStayWholeThoughAStoredValueIsAPartOfThem() throws IOException {
    Files.writeString(
        Files.createDirectories(data().resolve("secrets/clerk")).resolve("user"), "qzclerk");
    client = new Client(served, door, "qzclerk-" + door);
    Eventually.passes(() ->
        assertThat(client.read("secret://secrets", "/secrets").toString()).contains("\"user\""));
    assertThat(open("<p>qzclerk").path("workspace").asString()).isEqualTo(client.workspace());
    assertThat(client.call("extract", "selector", css("p")).path("text").asString())
        .isEqualTo("•••");

    List<?> steps = List.of(Map.of("tool", "screenshot", "args", Map.of("filename", "qzclerk")));
    client.call("save_flow", "name", "qzclerk-view", "steps", steps);
    assertThat(client.read("flow://flows", "/flows").path("flows").findValuesAsString("name"))
        .contains("qzclerk-view");
    JsonNode file = client.call("run_flow", "name", "qzclerk-view").at("/steps/0/file");
    assertThat(file.path("name").asString()).isEqualTo("qzclerk.png");
    assertThat(served.get(file.path("url").asString()).statusCode()).isEqualTo(200);
    assertThat(
            client.read("workspace://files/screenshots", "/files/screenshots").at("/files/0/url"))
        .isEqualTo(file.path("url"));

    JsonNode shown = client.read("flow://flows/qzclerk-view", "/flows/qzclerk-view");
    assertThat(client.fails(400, "save_flow", "name", "qzclerk-view", "steps", shown.path("steps")))
        .contains("Nothing was saved");
  }

  @Test
  void theCatalogueIsTheSameForAllAndHasNoValue() {
    JsonNode listed = client.read("secret://secrets", "/secrets");
    assertThat(listed.propertyNames()).containsExactly("count", "workspace", "secrets");
    assertThat(listed.path("secrets"))
        .isEqualTo(another().read("secret://secrets", "/secrets").path("secrets"));
    assertThat(listed.path("secrets"))
        .filteredOn(each -> each.path("name").asString().equals("vault"))
        .singleElement()
        .satisfies(vault ->
            assertThat(vault.propertyNames())
                .containsExactly(
                    "name",
                    "keys",
                    "description",
                    "allowed_urls",
                    "restricted",
                    "origins",
                    "key_sources"));
    assertThat(listed.toString()).contains("The vault").doesNotContain("Zq9");
  }

  @Test
  void aSecretIsTypedOnlyWhereItIsAllowedAndIsMaskedInResultsAndReports() {
    site.page("in", "<p>In");
    site.page("foreign", "<input id=q>");
    open("<form action=in><input id=q name=q></form><iframe src='{OTHER}/foreign'></iframe>");
    JsonNode typed = client.call("write", "selector", css("#q"), "secret", SECRET);
    assertThat(typed.path("value").isNull()).isTrue();
    assertThat(typed.path("text_from").asString()).isEqualTo("secret");
    assertThat(client.script("return [q.value.length, q.value]")).hasToString("[9,\"•••\"]");
    assertThat(client.fails(400, "execute_script", "script", "throw new Error(q.value)"))
        .doesNotContain("Zq9");
    assertThat(refusal("secret", SECRET, "text", "x")).contains("text or secret");
    assertThat(refusal("secret", SECRET, "url", site.url("start"))).contains("url");
    assertThat(refusal("secret", Map.of("name", "vault", "key", "pin")))
        .contains("no such secret", "secret://secrets");

    client.call("frame", "index", 0);
    assertThat(refusal("secret", SECRET)).contains("localhost");
    assertThat(client.script("return q.value").asString()).isEmpty();

    Map<String, Object> arguments = Map.of("selector", css("#q"), "secret", SECRET, "submit", true);
    client.call(
        "save_flow",
        "name",
        "login",
        "steps",
        List.of(
            Map.of("tool", "frame", "args", Map.of("action", "default")),
            Map.of("tool", "write", "args", arguments)));
    JsonNode report = client.call("run_flow", "name", "login", "verbose", true);
    assertThat(report.path("url").asString()).isEqualTo(site.url("in?q=•••"));
    assertThat(report.path("url_redacted").asBoolean()).isTrue();
    assertThat(report + " " + client.read("workspace://current", "/browser"))
        .doesNotContain("Zq9", "Xw7");
  }

  private String refusal(Object... arguments) {
    return client.fails(
        400,
        "write",
        Stream.concat(Stream.of("selector", css("#q")), Stream.of(arguments)).toArray());
  }
}
