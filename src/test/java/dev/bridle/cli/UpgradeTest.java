package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.cli.Run.Result;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestRedis;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starting on what selenium-flow has left. The server is asked over standard input. */
class UpgradeTest {
  private static final String FLOW =
      "name: old\nsteps:\n- {tool: navigate, args: {url: 'about:blank'}}\n";

  @TempDir Path home;
  private Path data;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void deploy() {
    data = home.resolve("data");
    environment.put("HOME", home.toString());
    environment.put("BRIDLE_TOOLSET", "workspace");
    environment.put("DATA_DIR", data.toString());
    environment.put("TRANSPORT", "stdio");
    environment.put("WORKSPACE_STORE", "memory");
  }

  @Test
  void sessionsBecomeWorkspacesWithTheirFlowsAndFiles() throws IOException {
    lay("sessions/stdio/flows/old.yaml sessions/stdio/files/kept.txt recordings/abc/video.mp4");

    Result first = serve("workspace://files", "flow://flows/old");

    assertThat(first.status()).as(first.err()).isZero();
    assertThat(first.out()).contains("workspace://files/kept.txt", "about:blank");
    assertThat(data.resolve("sessions")).doesNotExist();
    assertThat(data.resolve("recordings/abc/video.mp4")).exists();
    assertThat(serve("workspace://files").out()).contains("kept.txt");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sessions/a/flows/f.yaml workspaces/b/flows/f.yaml     | both sessions/ and workspaces/
          ada/flows/f.yaml bob/files/x recordings/id/v.mp4      | had: ada, bob. Move them into workspaces/ there, and leave recordings/
          global/flows/f.yaml sessions/a/flows/f.yaml           | had: global.
          workspaces/flows/f.yaml                               | workspaces is an old workspace
          recordings/screenshots/s.png sessions/a/flows/f.yaml  | recordings is an old workspace
          sessions/files/x                                      | sessions is an old workspace
          """)
  void whatNeedsAChoiceStopsStartUpAndIsLeftAsItWas(String files, String said) throws IOException {
    lay(files);
    List<Path> before = tree();

    Result result = serve();

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(said);
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void todaysLayoutIsNotTakenForAnOldOne() throws IOException {
    lay("workspaces/flows/flows/f.yaml workspaces/recordings/files/x recordings/files/id.mp4");
    lay("secrets/files/key .snapshot/flows/f.yaml");
    environment.put("SECRETS_DIRS", data.resolve("secrets").toString());

    Result result = serve();

    assertThat(result.status()).as(result.err()).isZero();
  }

  @Test
  void underBridlesOwnToolsetTheFoldersMayBeAnyones() throws IOException {
    lay("sessions/x app/files/x");
    environment.remove("BRIDLE_TOOLSET");
    environment.putAll(Map.of("BRIDLE_DATA_DIR", data.toString(), "BRIDLE_TRANSPORT", "stdio"));

    assertThat(serve().status()).isZero();
    assertThat(data.resolve("sessions/x")).exists();
  }

  @Test
  void theOldRedisPrefixWorksAndItsOldRecordsAreLeftAlone() {
    TestRedis redis = TestRedis.shared();
    String prefix = TestRedis.newPrefix() + "selenium-flow:session:";
    environment.putAll(
        Map.of("WORKSPACE_STORE", "", "REDIS_URL", redis.url(), "REDIS_PREFIX", prefix));
    try (var client = redis.client()) {
      client.set(prefix + "stdio", "{\"session_id\": \"gone\"}");

      assertThat(serve("workspace://current").out())
          .contains("\\\"store\\\":\\\"redis\\\"", "\\\"live\\\":false");

      assertThat(client.get(prefix + "stdio")).contains("gone");
      assertThat(client.keys(prefix + "*")).hasSizeGreaterThan(1);
    }
  }

  private void lay(String files) throws IOException {
    for (String name : files.split(" ", -1)) {
      Path file = data.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, FLOW);
    }
  }

  private List<Path> tree() throws IOException {
    try (Stream<Path> paths = Files.walk(data)) {
      return paths.sorted().toList();
    }
  }

  /** Runs {@code bridle serve} until it has read these resources. */
  private Result serve(String... uris) {
    var requests = new StringBuilder(Served.INITIALIZE + "\n");
    for (String uri : uris) {
      requests.append(
          """
          {"jsonrpc":"2.0","id":"%1$s","method":"resources/read","params":{"uri":"%1$s"}}
          """
              .formatted(uri));
    }
    var in = new ByteArrayInputStream(requests.toString().getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal = new Terminal(in, out, new PrintStream(err, true, UTF_8), environment);
    int status = new Dispatcher(terminal).run(List.of("serve"));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
