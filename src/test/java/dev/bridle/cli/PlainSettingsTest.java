package dev.bridle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.config.FlowKeys;
import dev.bridle.config.Given;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.Keys;
import dev.bridle.config.PlainVariables;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** selenium-flow's settings, as its deployments write them. */
class PlainSettingsTest {
  /**
   * Key, default here, a value as written and as read, and a second value that reads as written.
   */
  private static final String TABLE =
      """
      transport                 | http      | STDIO            | stdio      | http
      host                      | 127.0.0.1 | 0.0.0.0          | =          | localhost
      port                      | 8000      | 9000             | =          | 9001
      log_level                 | info      | WARNING          | warn       | debug
      route_prefix              | /         | flow/            | /flow      | /b
      public_base_url           |           | https://a.test/  | https://a.test | https://b.test
      link_ttl                  | 1h        | 1200             | 20m        | 2h
      auth.token                |           | 0123             | =          | other
      grid.url                  |           | http://hub:4444  | =          | http://other:4444
      grid.console_url          |           | /grid/           | =          | https://grid.test
      workspace.store           |           | memory           | =          | redis
      workspace.ttl             | 1d        | 3600             | 1h         | 2h
      session.browser           |           | Firefox          | firefox    | chrome
      session.width             |           | 800              | =          | 801
      session.height            |           | 600              | =          | 601
      session.page_load_timeout |           | 20               | =          | 21
      session.script_timeout    |           | 5                | =          | 6
      redis.url                 |           | redis://a:1/2    | =          | rediss://b
      redis.username            |           | ada              | =          | bob
      redis.password            |           | p@ss word        | =          | other
      redis.host                | localhost | cache            | =          | other
      redis.port                | 6379      | 6380             | =          | 6381
      redis.db                  | 0         | 3                | =          | 4
      redis.ssl                 | false     | True             | true       | false
      redis.prefix | selenium-flow:workspace: | selenium-flow:session: | =  | other:
      data.dir                  | *         | /srv/a           | =          | /srv/b
      secrets.dirs              |           | /a:/b            | /a,/b      | /c
      capture.ttl               | 3h        | 60               | 1m         | 2m
      recording.enabled         |           | true             | =          | false
      recording.dir             |           | /videos          | =          | /inbox
      recording.wait            | 10m       | 30               | 30s        | 1m
      recording.watch           | auto      | poll             | =          | events
      recording.poll            | 1s        | 200              | 200ms      | 2s
      recording.settle          | 10s       | 0                | 0ms        | 1s
      oidc.issuer               |           | https://id.test/r | =         | https://b.test
      oidc.audience             |           | flow             | =          | other
      oidc.jwks_uri             |           | https://id.test/k | =         | https://b.test/k
      oidc.client_id            |           | admin-page       | =          | other
      oidc.roles                |           | Agent, Ops       | Agent,Ops  | other
      oidc.admin_roles          |           | Admin, Root      | Admin,Root | other
      oidc.roles_claim          | roles     | realm_access.roles | =        | scope
      mcp.skill                 | true      | false            | =          | true
      mcp.apps                  | true      | 0                | false      | true
      security.frame_ancestors  |           | https://a.test   | =          | https://b.test
      """;

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  record Row(String key, String fallback, String written, String read, String second) {
    String variable() {
      return key.toUpperCase(Locale.ROOT).replace('.', '_');
    }

    String flag() {
      return "--" + key.replaceAll("[._]", "-");
    }

    String yaml(String value) {
      return key.replace(".", ":\n  ") + ": '" + value + "'\n";
    }

    String in(Settings settings) {
      Setting<?> setting =
          Keys.all().stream().filter(each -> each.key().equals(key)).findAny().orElseThrow();
      return settings.text(setting).orElse("");
    }
  }

  static Stream<Row> rows() {
    return TABLE
        .lines()
        .map(line -> line.split(" *\\| *", -1))
        .map(c -> new Row(c[0], c[1], c[2], c[3].equals("=") ? c[2] : c[3], c[4]));
  }

  @BeforeEach
  void chooseTheToolset() {
    environment.put("HOME", home.toString());
    environment.put("BRIDLE_TOOLSET", "workspace");
  }

  @ParameterizedTest
  @MethodSource("rows")
  void eachKeyHasThreeSpellingsInTheirOrderAndBlankIsUnset(Row row) throws IOException {
    String fallback = row.fallback().equals("*") ? row.in(Settings.defaults()) : row.fallback();
    assertThat(row.in(load())).as("the default").isEqualTo(fallback);
    file(row.yaml(""));
    environment.put(row.variable(), " ");
    assertThat(row.in(load(row.flag(), ""))).as("all blank").isEqualTo(fallback);

    file(row.yaml(row.written()));
    assertThat(row.in(load())).as("the file").isEqualTo(row.read());
    file(row.yaml(row.second()));
    environment.put(row.variable(), row.written());
    assertThat(row.in(load())).as("the variable, over the file").isEqualTo(row.read());
    environment.put("BRIDLE_" + row.variable(), row.second());
    assertThat(row.in(load())).as("Bridle's own name, over that").isEqualTo(row.second());
    assertThat(row.in(load(row.flag(), row.written()))).as("the flag").isEqualTo(row.read());
  }

  @Test
  void theTableHasEveryKey() {
    assertThat(Stream.concat(Stream.of("config_file"), rows().map(Row::key)))
        .containsExactlyInAnyOrderElementsOf(PlainVariables.KEYS);
  }

  @Test
  void aProjectsOwnVariablesAreLeftAloneUnlessTheToolsetOrTheImageAsks() throws IOException {
    environment.remove("BRIDLE_TOOLSET");
    environment.putAll(Map.of("PORT", "3000", "REDIS_HOST", "theirs", "S3_BUCKET", "!"));

    assertThat(StoreKeys.kind(load())).isEqualTo("sqlite");
    assertThat(load().get(RedisKeys.PREFIX)).isEqualTo("bridle:");
    assertThat(FlowKeys.mayRead("AUTH_TOKEN", load())).isTrue();
    assertThat(StoreKeys.kind(load("--toolset", "workspace"))).isEqualTo("redis");
    assertThat(FlowKeys.mayRead("AUTH_TOKEN", load("--toolset", "workspace"))).isFalse();
    assertThat(PlainVariables.used(load("--in-image"))).containsExactly("PORT", "REDIS_HOST");

    Path own = Files.writeString(home.resolve("own.yaml"), "toolset: workspace");
    assertThat(load("--config-file", own.toString()).get(Keys.PORT)).isEqualTo(3000);
  }

  @Test
  void theImagesDefaultsGiveWayEvenToTheFile() throws IOException {
    environment.put("BRIDLE_IN_IMAGE", "true");
    assertThat(load().get(Keys.HOST) + load().get(Keys.DATA_DIR)).isEqualTo("0.0.0.0/data");

    file("host: localhost\ndata: {dir: /srv}");
    assertThat(load().get(Keys.HOST) + load().get(Keys.DATA_DIR)).isEqualTo("localhost/srv");
  }

  @Test
  void theAddressesThatKubernetesGivesToServicesAreNoPorts() {
    environment.put("REDIS_PORT", "tcp://127.0.0.1:6380");
    environment.put("BRIDLE_PORT", "tcp://127.0.0.1:80");

    assertThat(List.of(load().get(RedisKeys.PORT), load().get(Keys.PORT)))
        .containsExactly(6379, 8000);
  }

  @ParameterizedTest
  @CsvSource({
    "PORT, http, port cannot be",
    "SESSION_BROWSER, safari, chrome or firefox",
    "SESSION_WIDTH, wide, session.width cannot be",
    "CAPTURE_TTL, 59, from 1m",
    "RECORDING_WAIT, 29, from 30s",
    "RECORDING_POLL, 199, from 200ms",
    "CONFIG_FILE, /nowhere/config.yaml, /nowhere/config.yaml",
    "FLOW_DATA_DIR, /data, Use DATA_DIR",
    "SESSION_STORE, redis, Use WORKSPACE_STORE",
    "SESSION_TTL, 60, Use WORKSPACE_TTL"
  })
  void aBadOrRetiredVariableStopsStartUp(String variable, String value, String said) {
    environment.put(variable, value);
    assertThatThrownBy(this::load).isInstanceOf(InvalidSetting.class).hasMessageContaining(said);
  }

  @ParameterizedTest
  @CsvSource({
    "'flow: {data_dir: /data}', Use DATA_DIR",
    "'flow_data_dir: /data', Use DATA_DIR",
    "'session: {store: redis}', Use WORKSPACE_STORE",
    "'session: {ttl: 60}', Use WORKSPACE_TTL",
    "'session: {widht: 60}', is not a setting"
  })
  void anUnknownOrRetiredKeyStopsStartUp(String yaml, String said) throws IOException {
    file(yaml);
    assertThatThrownBy(this::load).hasMessageContainingAll(said, "line 1");
  }

  private void file(String yaml) throws IOException {
    environment.put("CONFIG_FILE", Files.writeString(home.resolve("flow.yaml"), yaml).toString());
  }

  private Settings load(String... line) {
    List<Given> flags = new ArrayList<>();
    assertThat(SettingFlags.takeLeading(List.of(line), flags)).isEmpty();
    return Settings.load(flags, environment);
  }
}
