package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.cli.Run.Result;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The real launcher, jar, servers and browser, with almost no environment, as MCP clients give. */
class CommandProcessTest {
  private static final String LAUNCHER = Path.of("bridle").toAbsolutePath().toString();
  private static final String FORM =
      "data:text/html,<label>Name <input></label><button onclick='this.after(`Saved`)'>Go</button>";

  @TempDir Path home;
  private Path data;
  private Path project;

  @BeforeEach
  void makeFolders() throws IOException {
    data = home.resolve("data dir");
    project = Files.createDirectory(home.resolve("my café+project"));
  }

  @AfterEach
  void stopServer() throws Exception {
    assertThat(bridle("stop").status()).isZero();
  }

  @Test
  void toolCommandsShareAServerThatTheFirstOneStarts() throws Exception {
    assertThat(bridle("navigate", FORM, "--port=0").out()).contains("textbox \"Name\" @1");
    assertThat(bridle("fill", "@1", "-Zoë @ $HOME").status()).isZero();
    assertThat(bridle("click", "@2").out()).contains("Saved");
    Result value = bridle("read", "@1", "--format", "value", "--json");
    assertThat(Json.parse(value.out()).path("text").asString()).contains("-Zoë @ $HOME");

    assertThat(bridle("screenshot", "--path", "shot.png").status()).isZero();
    assertThat(project.resolve("shot.png")).isNotEmptyFile();
    assertThat(bridle("snapshot", "--workspace", "other").out()).doesNotContain("Saved");

    Result missing = bridle("click", "text=Absent", "--timeout-ms", "300");
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.err()).startsWith("NOT_FOUND: ");

    assertThat(Files.getPosixFilePermissions(data.resolve("server.json")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(bridle("stop").out()).startsWith("Stopped");
    assertThat(data.resolve("server.json")).doesNotExist();
  }

  @Test
  void racingCommandsEndUpWithOneServerThoughTheDefaultPortIsTaken() throws Exception {
    try (ServerSocketChannel squatter = ServerSocketChannel.open()) {
      try {
        squatter.bind(new InetSocketAddress("localhost", 8000));
      } catch (BindException _) {
        // Taken already, which serves as well.
      }
      for (Run run : List.of(start("session"), start("session"), start("session"))) {
        assertThat(run.finish().status()).as(run.err()).isZero();
      }
    }
    assertThat(Files.readAllLines(data.resolve("server.log")))
        .filteredOn(line -> line.contains("Listening on"))
        .singleElement()
        .asString()
        .doesNotContain(":8000");
  }

  @Test
  void whateverTakesADeadServersPortIsNeverContacted() throws Exception {
    Run killed = serve();
    int port = URI.create(server().path("url").asString()).getPort();
    killed.process().destroyForcibly().waitFor();

    try (ServerSocketChannel stranger = ServerSocketChannel.open()) {
      stranger.bind(new InetSocketAddress("localhost", port)).configureBlocking(false);
      assertThat(bridle("stop").out()).startsWith("No server");
      assertThat(bridle("session", "--port=0").status()).isZero();
      assertThat(stranger.accept()).isNull();
    }
  }

  @Test
  void aFlagThatTheRunningServerCannotHonourStopsTheCall() throws Exception {
    Run server = serve("--auth-token", "hunter2", "--settle-cap", "2s");

    assertThat(bridle("session", "--settle-cap", "2000ms").status()).isZero();
    Result refused = bridle("session", "--settle-cap", "1s");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("settle.cap", "bridle stop");
    assertThat(data.resolve("server.json")).content().doesNotContain("hunter2");

    bridle("stop");
    assertThat(server.finish().status()).isZero();
    assertThat(server.out()).isEmpty();
  }

  @Test
  void aServerThatCannotStartSaysWhy() throws Exception {
    Result result = bridle("session", "--port=0", "--tools", "clack");
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("The server did not start", "clack");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void textThatAMissingLocaleGarbledIsRefused() throws Exception {
    ProcessBuilder builder = builder("fill", "@1", "Zoë").directory(home.toFile());
    builder.environment().put("LC_ALL", "xx_XX.UTF-8");
    Result result = Run.start(builder, home).finish();
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("LC_ALL=C.UTF-8");
  }

  @Test
  void anIdleServerEndsByItself() throws Exception {
    assertThat(start("serve", "--port=0", "--server-idle=200ms").finish())
        .matches(result -> result.status() == 0 && result.err().contains("server.idle"));
    assertThat(data.resolve("server.json")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void mcpSpeaksOnlyProtocolLoadsLittleAndClosesItsBrowser(boolean bySignal) throws Exception {
    Path classes = home.resolve("classes.log");
    ProcessBuilder builder = builder("mcp", "--browser-spare=false");
    builder.environment().put("BRIDLE_JAVA_OPTIONS", "-Xlog:class+load:file=" + classes);
    Run mcp = Run.start(builder, home);
    String session = Resources.text("training/session.jsonl");
    mcp.process().getOutputStream().write(session.getBytes(UTF_8));
    mcp.process().getOutputStream().flush();
    long requests = session.lines().filter(line -> Json.parse(line).has("id")).count();
    Run.eventually("the replies", () -> mcp.out().lines().count() == requests);
    List<ProcessHandle> browser = mcp.process().descendants().toList();

    if (bySignal) {
      mcp.process().toHandle().destroy();
      mcp.process().waitFor();
    }
    assertThat(mcp.finish().out().lines().map(Json::parse))
        .allMatch(reply -> reply.has("result") && !reply.at("/result/isError").asBoolean(false));
    assertThat(browser).isNotEmpty();
    Run.eventually(
        "the browser's end", () -> browser.stream().allMatch(CommandProcessTest::isGone));
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("StdioServer source: shared objects file"))
        .noneMatch(line -> line.matches(".* (picocli|org.eclipse|org.snakeyaml)\\..*"));
  }

  /** A process that has ended but is not yet reaped counts as alive, but has no command. */
  private static boolean isGone(ProcessHandle process) {
    return !process.isAlive() || process.info().command().isEmpty();
  }

  private Run serve(String... flags) throws Exception {
    ProcessBuilder builder = builder("serve", "--port=0");
    builder.command().addAll(List.of(flags));
    Run server = Run.start(builder, home);
    Run.eventually(
        "the server", () -> server.err().contains("Listening on") || !server.process().isAlive());
    assertThat(server.err()).contains("Listening on");
    return server;
  }

  private JsonNode server() throws IOException {
    return Json.parse(Files.readString(data.resolve("server.json")));
  }

  private Result bridle(String... line) throws Exception {
    return start(line).finish();
  }

  private Run start(String... line) throws IOException {
    return Run.start(builder(line), home);
  }

  private ProcessBuilder builder(String... line) {
    ProcessBuilder builder = new ProcessBuilder(LAUNCHER).directory(project.toFile());
    builder.command().addAll(List.of(line));
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("HOME", home.toString());
    builder.environment().put("BRIDLE_DATA_DIR", data.toString());
    return builder;
  }
}
