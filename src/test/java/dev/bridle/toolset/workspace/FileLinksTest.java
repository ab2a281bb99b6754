package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.cli.Filing;
import dev.bridle.file.Cabinet;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestS3;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Links, on a server with a token, over each store of files. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"directory", "s3"})
class FileLinksTest {
  private static final String TOKEN = "a-token";
  private static final String BASE = "https://bridle.example";
  private static final byte[] DIGITS = "0123456789".getBytes(UTF_8);

  @Parameter String store;
  @TempDir Path data;
  private final Map<String, String> variables = new HashMap<>();
  private Served served;
  private Cabinet cabinet;
  private WorkspaceFiles files;

  @BeforeEach
  void start() {
    variables.putAll(store.equals("s3") ? TestS3.shared().variables() : Map.of());
    variables.put("BRIDLE_TOOLSET", "workspace");
    variables.put("BRIDLE_AUTH_TOKEN", TOKEN);
    variables.put("BRIDLE_PUBLIC_BASE_URL", BASE);
    variables.put("BRIDLE_WORKSPACE_STORE", "memory");
    variables.put("BRIDLE_LINK_TTL", "1000");
    variables.put("BRIDLE_FILES_MAX_SIZE", "100KB");
    served = Served.with(data, variables);
    cabinet = Filing.cabinet(Served.settings(data, variables));
    files = cabinet.of(Caller.OWNER, "w");
  }

  @AfterEach
  void stop() {
    served.close();
    cabinet.close();
  }

  @Test
  void aLinkIsSignedAsTheContractSaysAndOnlyThatAdmits() throws GeneralSecurityException {
    files.put(Section.FILES, "a b.txt", DIGITS);
    files.put(Section.FILES, "other.txt", DIGITS);
    long before = Instant.now().getEpochSecond();

    String link = link("", "a b.txt");

    long exp = Long.parseLong(link.replaceAll(".*exp=|&.*", ""));
    assertThat(exp % 600).isZero();
    assertThat(exp).isBetween(before + 1000, Instant.now().getEpochSecond() + 1600);
    assertThat(link).isEqualTo("/kept/w/a%20b.txt" + query("/kept/w/a b.txt", exp));
    assertThat(served.get(link).body()).isEqualTo("0123456789");
    assertThat(
            List.of(
                "/kept/w/a%20b.txt",
                link.replace("a%20b", "other"),
                link.replace("/w/", "/x/"),
                link.replace("/kept/", "/screenshots/"),
                link.replace("exp=" + exp, "exp=" + (exp + 600)),
                "/kept/w/a%20b.txt" + query("/kept/w/a b.txt", before - 1)))
        .allSatisfy(bad -> assertThat(served.get(bad).statusCode()).as(bad).isEqualTo(403));
    assertThat(served.get("/files?workspace=w").statusCode()).isEqualTo(401);

    variables.put("BRIDLE_AUTH_TOKEN", "another");
    try (Served changed = Served.with(data, variables)) {
      assertThat(changed.get(link).statusCode()).isEqualTo(403);
    }
    files.delete(files.find("workspace://files/a b.txt"));
    assertThat(served.get(link).statusCode()).isEqualTo(404);
  }

  @Test
  void aLinkHasTheRoutePrefixOnce() {
    files.put(Section.FILES, "a.txt", DIGITS);
    variables.put("BRIDLE_ROUTE_PREFIX", "/tools");

    for (String base : List.of("", BASE, BASE + "/tools/")) {
      variables.put("BRIDLE_PUBLIC_BASE_URL", base);
      try (Served moved = Served.with(data, variables)) {
        String listing = moved.get("/tools/files?workspace=w", Served.bearer(TOKEN)).body();
        String url = Json.parse(listing).at("/files/0/url").asString();
        assertThat(url).startsWith((base.isEmpty() ? "" : BASE) + "/tools/kept/w/a.txt?");
        assertThat(moved.get(url.replace(BASE, "")).body()).isEqualTo("0123456789");
      }
    }
  }

  @Test
  void whoeverIsDeniedTheFilesToolIsGivenNoLink() {
    files.put(Section.FILES, "a.txt", DIGITS);
    variables.put("BRIDLE_POLICY_DENY_TOOLS", "files");

    try (Served strict = Served.with(data, variables)) {
      HttpResponse<String> listing = strict.get("/files?workspace=w", Served.bearer(TOKEN));
      assertThat(listing.statusCode()).isEqualTo(400);
      assertThat(listing.body()).doesNotContain("a.txt");
    }
  }

  @Test
  void givesTheRangeThatIsAskedFor() {
    files.put(Section.RECORDINGS, "r.mp4", DIGITS);
    String link = link("/recordings", "r.mp4");
    String tag = header(served.get(link), "ETag");

    assertThat(link).startsWith("/recordings/w/r.mp4?");
    assertThat(part(link, "Range", "bytes=2-4")).isEqualTo("206 bytes 2-4/10 234");
    assertThat(part(link, "Range", "bytes=7-")).isEqualTo("206 bytes 7-9/10 789");
    assertThat(part(link, "Range", "bytes=-2")).isEqualTo("206 bytes 8-9/10 89");
    assertThat(part(link, "Range", "bytes=8-99")).isEqualTo("206 bytes 8-9/10 89");
    assertThat(part(link, "Range", "bytes=10-")).startsWith("416 bytes */10");
    assertThat(part(link, "Range", "lines=1")).isEqualTo("200  0123456789");
    assertThat(part(link, "Range", "bytes=0-0", "If-Range", tag)).isEqualTo("206 bytes 0-0/10 0");
    assertThat(part(link, "Range", "bytes=0-0", "If-Range", "\"old\"")).startsWith("200");
    assertThat(header(served.send("HEAD", link, ""), "Content-Length")).isEqualTo("10");
  }

  @Test
  void onlyPicturesMediaAndPdfsAreServedOutsideASandbox() {
    for (String name : List.of("a.png", "a.mp4", "a.pdf", "a.html", "a.svg", "a.xml", "a")) {
      files.put(Section.DOWNLOADS, name, DIGITS);

      HttpResponse<String> response = served.get(link("/downloads", name));

      assertThat(header(response, "X-Content-Type-Options")).isEqualTo("nosniff");
      assertThat(header(response, "Content-Security-Policy").startsWith("sandbox"))
          .as(name)
          .isEqualTo(!name.matches(".*(png|mp4|pdf)"));
    }
  }

  @Test
  void bridlesOwnToolsFillKeepAndUploadTheSameFiles() {
    try (var site = new Site()) {
      site.page("form", "<input id=f type=file><a href=small>Small</a><a href=large>Large</a>");
      site.download("small", "small.csv", DIGITS);
      site.download("large", "large.bin", new byte[200_000]);
      own("navigate", "url", site.url("form"));

      String small = "workspace://files/downloads/small.csv";
      assertThat(own("click", "target", "css=[href=small]").path("text").asString())
          .contains("Downloaded " + small);
      assertThat(own("click", "target", "css=[href=large]").path("text").asString())
          .contains("\"large.bin\" could not be kept", "files.max_size");
      own("files", "action", "keep", "file", small);
      own("upload", "target", "css=#f", "file", "workspace://files/small.csv");
      assertThat(own("evaluate", "script", "f.files[0].text()").path("result").asString())
          .isEqualTo("0123456789");
      JsonNode picture = own("screenshot", "filename", "form.jpg").path("file");
      HttpResponse<String> shown = served.get(picture.path("url").asString().replace(BASE, ""));
      assertThat(header(shown, "Content-Type")).isEqualTo("image/jpeg");
      assertThat(files.list())
          .map(file -> file.uri().replace("workspace://files/", ""))
          .containsExactly("small.csv", "screenshots/form.jpg", "downloads/small.csv");
    }
  }

  private JsonNode own(String tool, Object... arguments) {
    String body = Json.text(Client.object(arguments));
    var response = served.post("/v1/" + tool + "?workspace=w", body, Served.bearer(TOKEN));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.parse(response.body());
  }

  /** Without the public base, which it must have. */
  private String link(String folder, String name) {
    String listing = served.get("/files" + folder + "?workspace=w", Served.bearer(TOKEN)).body();
    String url =
        Json.parse(listing)
            .path("files")
            .valueStream()
            .filter(entry -> entry.path("name").asString().equals(name))
            .findAny()
            .orElseThrow()
            .path("url")
            .asString();
    assertThat(url).startsWith(BASE + "/");
    return url.substring(BASE.length());
  }

  private String part(String link, String... headers) {
    HttpResponse<String> response = served.get(link, headers);
    return response.statusCode() + " " + header(response, "Content-Range") + " " + response.body();
  }

  private static String header(HttpResponse<?> response, String name) {
    return response.headers().firstValue(name).orElse("");
  }

  private static String query(String path, long exp) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(TOKEN.getBytes(UTF_8), "HmacSHA256"));
    String digest = HexFormat.of().formatHex(mac.doFinal((path + ":" + exp).getBytes(UTF_8)));
    return "?exp=" + exp + "&sig=" + digest.substring(0, 32);
  }
}
