package dev.bridle.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.config.Environment;
import dev.bridle.config.Exposure;
import dev.bridle.config.Keys;
import dev.bridle.config.PlainVariables;
import dev.bridle.config.Settings;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestGrid;
import dev.bridle.testing.TestRedis;
import dev.bridle.testing.TestS3;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The image and the compose files, as far as they can be tried without a Docker engine. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "bubblewrap and seccomp are Linux's")
class ComposeTest {
  private static final String GRID = "compose.yaml";
  private static final String ALONE = "deploy/alone.compose.yaml";
  private static final String REPLICAS = "deploy/replicas.compose.yaml";

  /** The large file is larger than this heap, so it can only be streamed. */
  private static final String SMALL_HEAP = "-Xmx96m";

  private static final int LARGE_MIB = 100;
  private static final String LARGE = "workspace://files/downloads/large.bin";

  @TempDir Path folder;
  private final Site site = new Site();

  @BeforeEach
  void offerALargeFile() {
    site.page("start", "<input id=f type=file><a href=large>Export</a>");
    site.handle(
        "large",
        request -> {
          request.header("Content-Disposition", "attachment; filename=large.bin");
          request.contentType("application/octet-stream");
          for (int i = 0; i < LARGE_MIB; i++) {
            request.res().getOutputStream().write(new byte[1 << 20]);
          }
        });
  }

  @AfterEach
  void closeTheSite() {
    site.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {GRID, ALONE, REPLICAS})
  void eachFileSetsOnlySettingsNamesItsOwnServicesAndPublishesOnLoopback(String file)
      throws IOException {
    Service service = Service.recordingIn(file);
    Map<String, String> environment = service.environment();
    environment.put("HOME", folder.toString());
    Settings settings = Settings.load(List.of(), environment);

    Exposure.check(settings);
    assertThat(settings.get(Keys.HOST) + ":" + settings.get(Keys.PORT)).isEqualTo("0.0.0.0:8000");
    assertThat(settings.get(Keys.DATA_DIR)).hasToString("/data");
    assertThat(service.json().path("user").asString()).isEqualTo("65534:65534");
    assertThat(Environment.strays(environment)).isEmpty();
    assertThat(service.json().path("environment").propertyNames())
        .allMatch(name ->
            name.startsWith("BRIDLE_")
                || PlainVariables.KEYS.stream().map(PlainVariables::nameOf).anyMatch(name::equals));
    assertThat(environment.values())
        .filteredOn(value -> value.contains("://"))
        .map(url -> URI.create(url).getHost())
        .allMatch(host -> host.equals("localhost") || service.services().has(host));
    assertThat(service.services().findValues("ports").stream().flatMap(JsonNode::valueStream))
        .isNotEmpty()
        .allMatch(port -> port.asString().startsWith("127.0.0.1:"));
  }

  @Test
  void aloneItStreamsALargeFileAndAFullDiskDamagesNothing() throws Exception {
    try (Image image = alone()) {
      String url = image.url();
      call(url, "navigate", "url", site.url("start"));
      String link = download(url);
      assertThat(sizeAt(url + link)).isEqualTo(LARGE_MIB << 20);

      HttpResponse<String> copy = attempt(url, "files", "action", "keep", "file", LARGE);

      assertThat(copy.body()).contains("LIMIT_EXCEEDED", "/data is full");
      assertThat(call(url, "files").findValuesAsString("uri")).containsExactly(LARGE);
      assertThat(sizeAt(url + link)).isEqualTo(LARGE_MIB << 20);
      assertThat(call(url, "screenshot").at("/file/bytes").asInt()).as("room again").isPositive();
    }
  }

  @Test
  @Tag("full")
  void aloneItRecordsBothBrowsers() throws Exception {
    try (Image image = alone()) {
      String url = image.url();
      for (String browser : List.of("chrome", "firefox")) {
        call(url, "session", "action", "open", "browser", browser, "record", "true");
        call(url, "navigate", "url", site.url("start"));
        call(url, "screenshot");
        call(url, "session", "action", "close");
      }
      Eventually.passes(() ->
          assertThat(call(url, "files", "file", "workspace://files/recordings").path("files"))
              .as(image.log())
              .hasSize(2));
    }
  }

  @Test
  @Tag("full")
  void withAGridItPassesTheSmokeTestWithNoToken() throws Exception {
    Service service = Service.recordingIn(GRID);
    Map<String, String> variables = service.environment();
    variables.putAll(Map.of("GRID_URL", TestGrid.shared().url(), "BRIDLE_GRID_WAIT", "60s"));
    try (var image = new Image(folder, service, variables, volume())) {
      String url = image.url() + "/browser";
      String body =
          Json.text(
              Json.object().put("url", site.url("start")).put("width", 900).put("height", 700));

      JsonNode opened = Json.parse(Served.request("POST", url, body, "X-Workspace", "w").body());

      assertThat(opened.path("title").asString("")).as("%s", opened).isEqualTo("Test page");
      assertThat(opened.path("width").asInt()).isEqualTo(900);
      assertThat(Served.request("DELETE", url, "", "X-Workspace", "w").statusCode()).isEqualTo(200);
      assertThat(image.log()).contains("without BRIDLE_", "GRID_URL");
    }
  }

  @Test
  @Tag("full")
  void replicasShareABrowserFilesAndLinks() throws Exception {
    Service service = Service.in(REPLICAS);
    Map<String, String> variables = service.environment();
    variables.putAll(TestS3.shared().variables());
    variables.put("BRIDLE_GRID_URL", TestGrid.shared().url());
    variables.put("BRIDLE_REDIS_URL", TestRedis.shared().url());
    variables.put("BRIDLE_REDIS_PREFIX", TestRedis.newPrefix());
    variables.put("BRIDLE_JAVA_OPTIONS", SMALL_HEAP);
    String[] volume = volume();
    try (var first = new Image(folder, service, variables, volume);
        var second = new Image(folder, service, variables, volume)) {
      String one = first.url();
      String other = second.url();
      call(one, "navigate", "url", site.url("start"));
      String link = download(one).replace(variables.get("BRIDLE_PUBLIC_BASE_URL"), "");

      assertThat(sizeAt(other + link)).isEqualTo(LARGE_MIB << 20);
      call(other, "files", "action", "keep", "file", LARGE);
      JsonNode picture = call(other, "screenshot").path("file");
      call(one, "upload", "target", "css=#f", "file", picture.path("uri").asString());
      assertThat(call(other, "evaluate", "script", "f.files[0].size").path("result"))
          .isEqualTo(picture.path("bytes"));
      assertThat(call(one, "files").path("files")).hasSize(3);
      call(other, "session", "action", "close");
    }
  }

  /** Its disk has room for the large file once, and not twice. */
  private Image alone() throws Exception {
    Service service = Service.in(ALONE);
    Map<String, String> variables = service.environment();
    variables.put("BRIDLE_JAVA_OPTIONS", SMALL_HEAP);
    String size = Integer.toString((LARGE_MIB + 20) << 20);
    return new Image(
        folder, service, variables, "--perms", "0777", "--size", size, "--tmpfs", "/data");
  }

  private String[] volume() throws IOException {
    Path data = Files.createDirectory(folder.resolve("data"));
    Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwxrwxrwx"));
    return new String[] {"--bind", data.toString(), "/data"};
  }

  /** Gives the link. */
  private static String download(String url) {
    call(url, "click", "target", "css=a");
    Eventually.passes(() -> assertThat(call(url, "files").path("files")).hasSize(1));
    return call(url, "files").at("/files/0/url").asString();
  }

  private static long sizeAt(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static JsonNode call(String url, String tool, String... pairs) {
    HttpResponse<String> response = attempt(url, tool, pairs);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.parse(response.body());
  }

  private static HttpResponse<String> attempt(String url, String tool, String... pairs) {
    ObjectNode arguments = Json.object().put("timeout_ms", 100_000);
    for (int i = 0; i < pairs.length; i += 2) {
      arguments.put(pairs[i], pairs[i + 1]);
    }
    return Served.request(
        "POST", url + "/v1/" + tool, Json.text(arguments), Served.bearer(Service.SECRET));
  }
}
