package dev.bridle.cli;

import static dev.bridle.testing.Served.bearer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.cli.Run.Result;
import dev.bridle.config.KeyPolicy;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.store.Store;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysCommandTest {
  @TempDir Path home;

  @Test
  void everyRuleIsStoredListedAndGranted() {
    String line =
        "keys add CI --tools=navigate,Click --deny-tools evaluate --read-only --confirm"
            + " --no-scripts --max-steps 9 --max-time 5m --secrets Shop --block-private"
            + " --allow-origins HTTPS://a.test --block-origins b.test --max-workspaces 2"
            + " --max-tabs 3 --max-rate 60 --max-body 1MiB --expires 30d";
    String token = run(line).out().strip();

    try (Store store = Stores.of(Served.settings(data(), Map.of()))) {
      var keys = new ApiKeys(store.records(), InstantSource.system());
      assertThat(keys.identify(token).orElseThrow().grant())
          .isEqualTo(
              new Grant(
                  new Grant.Tools(
                      List.of("navigate", "click"), List.of("evaluate"), true, true, false),
                  new Grant.Budget(9, Duration.ofMinutes(5)),
                  List.of("Shop"),
                  new Grant.Network(List.of("https://a.test"), List.of("b.test"), true),
                  new Grant.Limits(2, 3, 60, 1 << 20)));
    }
    String listed = run("keys").out();
    assertThat(listed).containsPattern("\nci +active ").doesNotContain(token.substring(20));
    assertThat(KeyPolicy.declared())
        .allSatisfy(rule -> assertThat(listed).contains(rule.flags().getFirst()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keys mint ci                                  | one of list, add
          keys add                                      | needs a key's name
          keys add ../ci                                | not a name for a key
          keys add ci --deny-tools evalute              | no tool "evalute"
          keys add ci --tools=                          | tools cannot be ""
          keys add ci --allow-origins http://a.test:9-1 | runs backwards
          keys add ci --max-body 1GB                    | to 64MiB
          keys add ci --limits-tabs 2                   | would not apply to a key
          --allow-origins a.test keys add ci            | would not apply to a key
          keys rotate ci --read-only                    | Only keys add takes rules
          keys add ci --workspace-store memory          | no server would see
          """)
  void badUsageMakesNoKey(String line, String message) {
    Result result = run(line);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(run("keys list").out()).contains("no keys");
  }

  @Test
  void aMistypedNameIsNotTakenForDone() {
    String token = run("keys add ci").out().strip();
    for (String verb : List.of("revoke", "rotate", "remove")) {
      Result result = run("keys " + verb + " " + token);
      assertThat(result.status()).isEqualTo(1);
      assertThat(result.err()).contains("no key").doesNotContain(token);
    }
  }

  @Test
  void aRunningServerFollowsAndToolCommandsKeepWorking() throws Exception {
    var command = RealServer.command(TestDriver.HEADLESS_SHELL, data(), "serve", "--port", "0");
    command.environment().put("HOME", home.toString());
    Run server = Run.start(command, home);
    try {
      Run.eventually("the server", () -> server.err().contains("Listening on"));
      String url =
          Json.parse(Files.readString(data().resolve("server.json"))).path("url").asString();
      assertThat(Served.request("GET", url + "/v1", "").statusCode()).isEqualTo(200);

      String token = run("keys add ci").out().strip();
      assertThat(Served.request("GET", url + "/v1", "").statusCode()).isEqualTo(401);
      assertThat(Served.request("GET", url + "/v1", "", bearer(token)).statusCode()).isEqualTo(200);
      assertThat(run("session status").status()).isZero();

      run("keys revoke ci");
      assertThat(Served.request("GET", url + "/v1", "", bearer(token)).statusCode()).isEqualTo(401);
      assertThat(run("keys").out()).containsPattern("ci +revoked");
      assertThat(run("stop").status()).isZero();
    } finally {
      server.process().destroy();
      assertThat(server.finish().err()).doesNotContain("bridle_ci_");
    }
  }

  private Path data() {
    return home.resolve("data");
  }

  private Result run(String line) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var environment = Map.of("HOME", home.toString(), "BRIDLE_DATA_DIR", data().toString());
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), environment);
    int status = new Dispatcher(terminal).run(List.of(line.split(" ")));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
