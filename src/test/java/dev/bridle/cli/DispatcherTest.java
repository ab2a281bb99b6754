package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.cli.Run.Result;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Served;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DispatcherTest {
  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void printsItsVersion() {
    assertThat(run("--version"))
        .isEqualTo(new Result(0, "bridle " + Resources.version() + "\n", ""));
  }

  @Test
  void zenCallsOneToolOfItsServer() {
    try (Served served = Served.with(home, Map.of("BRIDLE_TOOLSET", "zen"))) {
      environment.put("MCP_HTTP_PORT", Integer.toString(served.server().port()));

      assertThat(run("zen", "zen_browser_wait_ms", "{\"ms\": 1}"))
          .isEqualTo(new Result(0, "{\"success\":true,\"data\":{\"waited\":1}}\n", ""));
      assertThat(run("zen", "wait_ms", "{\"ms\": -1}").toString())
          .contains("=1,", "INVALID_ARGUMENT");
      assertThat(run("zen", "wait_ms").toString()).contains("=2,", "ms is missing");
    }
  }

  @Test
  void everyToolIsACommandWithAFlagForEveryArgument() {
    String overview = run("--help").out();
    try (Toolset toolset = Wiring.toolset(Settings.defaults())) {
      assertThat(toolset.tools()).isNotEmpty();
      for (Tool tool : toolset.tools()) {
        assertThat(Command.named(tool.name())).isEmpty();
        assertThat(overview).contains("\n  " + tool.name() + " ");
        String help = run(tool.name(), "--help").out();
        assertThat(tool.input().path("properties").propertyNames())
            .allSatisfy(name -> assertThat(help).contains("--" + name.replace('_', '-')));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clik @3                            | no command or tool named "clik"
          run flow.yaml                      | there is no such file
          mcp --browser safari               | firefox or attached
          mcp --toolset locked               | over HTTP only
          click @3 --toolset locked          | over HTTP only
          serve --toolset locked             | BROWSER_MCP_API_KEYS
          zen open {url}                     | not one JSON object
          zen                                | TOOL
          mcp --toolset other                | Allowed: bridle
          mcp --grid-url ftp://a:hunter2@b   | grid.url cannot be that value
          mcp --grid-url [::1] --cdp-url 1   | both say where browsers come from
          mcp --allow-origins=               | one or more origins
          click @3 --allow-origins a.test/x  | it has a path
          mcp --tools click,clack            | tools cannot hold "clack" (from the flag --tools)
          mcp --data-dir --headed            | --data-dir needs a value
          mcp --auth-tokn hunter2            | mcp has no flag --auth-tokn.
          --auth-tokn=hunter2 mcp            | --auth-tokn is not a setting
          serve --port 8o                    | port cannot be "8o" (from the flag --port)
          serve --host 0.0.0.0               | --auth-open
          session --host 0.0.0.0             | --auth-open
          completion tcsh                    | Allowed: bash, zsh, fish
          """)
  void badUsageEndsWithStatusTwoAndStartsNothing(String line, String message) {
    Result result = run(line.split(" "));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(message).doesNotContain("hunter2");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aMisspeltVariableIsPointedOut() {
    environment.put("BRIDLE_AUTH_TOKN", "hunter2");
    assertThat(run("stop").err()).contains("BRIDLE_AUTH_TOKN").doesNotContain("hunter2");
  }

  @Test
  void doctorOpensAPage() {
    Result result = run("doctor");
    assertThat(result.out()).containsPattern("ok +Test page").contains("JDK", "ffmpeg", "Server");
    assertThat(result.status()).isZero();
  }

  @Test
  void doctorFailsForABrowserThatIsNotThere() {
    Result result = run("doctor", "--browser-path", home.resolve("absent").toString());
    assertThat(result.out()).containsPattern("PROBLEM .*absent");
    assertThat(result.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"nav, navigate", "snapshot --max-t, --max-tokens", "serve --log-level de, debug"})
  void bashCompletes(String typed, String expected) throws Exception {
    Path script = Files.writeString(home.resolve("completion"), run("completion", "bash").out());
    String press =
        """
        source "$0"; COMP_WORDS=(bridle "$@"); COMP_CWORD=$#; COMP_LINE="bridle $*"
        _complete_bridle; echo "${COMPREPLY[@]}"
        """;
    ProcessBuilder bash = new ProcessBuilder("bash", "-c", press, script.toString());
    bash.command().addAll(List.of(typed.split(" ")));
    assertThat(Run.start(bash, home).finish().out().strip()).isEqualTo(expected);
  }

  @Test
  void extensionWritesAPairedFolderAndAZipWithNoCodeThatPassesTheLinter() throws Exception {
    Result written = run("extension", "--extension-port", "9123");
    Path folder = home.resolve("data/extension");
    Path zip = home.resolve("data/extension.zip");
    JsonNode pairing = Json.parse(Files.readString(folder.resolve("pairing.json")));
    String code = pairing.path("code").asString();

    assertThat(written.out()).contains(folder + "/manifest.json", zip.toString(), code, "9123");
    assertThat(pairing.path("port").asInt()).isEqualTo(9123);
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(folder.resolve("pairing.json"))))
        .isEqualTo("rw-------");
    try (var entries = new ZipFile(zip.toFile())) {
      assertThat(entries.stream().map(ZipEntry::getName))
          .contains("manifest.json")
          .doesNotContain("pairing.json");
    }
    assertThat(run("extension").out()).as("pairing is done once").contains(code);
    assertThat(run("extension", home.toString()).err()).contains("something else");

    var lint =
        new ProcessBuilder(
            "node_modules/.bin/web-ext",
            "lint",
            "--no-config-discovery",
            "--output=json",
            "--source-dir=" + zip);
    lint.environment().put("NO_UPDATE_NOTIFIER", "1");
    Result linted = Run.start(lint, home).finish();
    assertThat(linted.status()).as(linted.out() + linted.err()).isZero();
    // The one warning is for the evaluate tool, which is what its name says.
    assertThat(Json.parse(linted.out()).path("warnings").findValuesAsString("code"))
        .as(linted.out())
        .containsExactly("DANGEROUS_EVAL");
  }

  private Result run(String... line) {
    environment.put("HOME", home.toString());
    environment.put("BRIDLE_DATA_DIR", home.resolve("data").toString());
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), environment);
    int status = new Dispatcher(terminal).run(List.of(line));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
