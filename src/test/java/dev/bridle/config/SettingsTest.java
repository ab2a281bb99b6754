package dev.bridle.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path home;

  @Test
  void fileBeatsDefaultAndVariableBeatsFileAndFlagBeatsAll() throws IOException {
    Path file = home.resolve("bridle.yaml");
    Files.writeString(file, "port: 1\nbrowser: {width: 501, height: 501}");
    Settings settings =
        load(
            Map.of(
                "BRIDLE_CONFIG_FILE", file.toString(),
                "BRIDLE_PORT", "2",
                "BRIDLE_BROWSER_WIDTH", "502"),
            Given.byFlag(Keys.PORT, "--port", "3"));

    assertThat(settings.get(Keys.MAX_TABS)).isEqualTo(50);
    assertThat(settings.get(Keys.HEIGHT)).isEqualTo(501);
    assertThat(settings.get(Keys.WIDTH)).isEqualTo(502);
    assertThat(settings.get(Keys.PORT)).isEqualTo(3);
  }

  @Test
  void readsTheFileInTheUsualPlace() throws IOException {
    Files.writeString(
        Files.createDirectory(home.resolve("bridle")).resolve("config.yaml"), "port: 7");
    assertThat(load(Map.of("XDG_CONFIG_HOME", home.toString())).get(Keys.PORT)).isEqualTo(7);
  }

  @Test
  void theDataDirectoryFollowsHomeAndAnAbsoluteXdgVariable() {
    assertThat(Platform.dataDirectory(Map.of("HOME", "/people/ada", "XDG_DATA_HOME", "relative")))
        .startsWithRaw(Path.of("/people/ada"));
    assertThat(Platform.dataDirectory(Map.of("HOME", "/people/ada", "XDG_DATA_HOME", "/data")))
        .isEqualTo(Path.of("/data/bridle"));
  }

  @ParameterizedTest
  @CsvSource({
    "BRIDLE_PORT, 70000, port, from 0 to 65535",
    "BRIDLE_REPLY_MAX_TOKENS, 199, reply.max_tokens, from 200 to 100000",
    "BRIDLE_ACTION_TIMEOUT, 5000, action.timeout, with its unit",
    "BRIDLE_BROWSER_IDLE, 999999999d, browser.idle, to 30d",
    "BRIDLE_HEADED, maybe, browser.headed, true or false",
    "BRIDLE_HOST, localhost:80, host, no scheme or port",
    "BRIDLE_BROWSER, safari, browser.kind, firefox or attached",
    "BRIDLE_TOOLSET, other, toolset, locked",
    "BRIDLE_GRID_URL, ftp://grid.test, grid.url, an address such as",
    "BRIDLE_ALLOW_ORIGINS, http://a.test:9-1, policy.allow_origins, runs backwards",
  })
  void aBadValueNamesKeySourceAndWhatIsAllowed(
      String variable, String value, String key, String allowed) {
    assertThatThrownBy(() -> load(Map.of(variable, value)))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageStartingWith(key + " ")
        .hasMessageContainingAll("the variable " + variable, allowed);
  }

  @Test
  void aBadTokenIsNotShown() {
    assertThatThrownBy(() -> load(Map.of("BRIDLE_AUTH_TOKEN", "hunter two")))
        .hasMessageContaining("auth.token")
        .hasMessageNotContaining("hunter");
  }

  @ParameterizedTest
  @CsvSource({"500ms, 500", "1.5s, 1500", "30 min, 1800000", "2H, 7200000", "1 day, 86400000"})
  void readsTimesAndWritesThemBack(String text, long millis) {
    Settings settings = load(Map.of("BRIDLE_BROWSER_IDLE", text));
    Settings again = load(Map.of("BRIDLE_BROWSER_IDLE", settings.text(Keys.IDLE).orElseThrow()));
    assertThat(List.of(settings.get(Keys.IDLE), again.get(Keys.IDLE)))
        .containsOnly(Duration.ofMillis(millis));
  }

  @Test
  void chromiumMeansChromeAndAnEmptyVariableMeansNothing() {
    Settings settings = load(Map.of("BRIDLE_BROWSER", "Chromium", "BRIDLE_PORT", ""));
    assertThat(settings.get(Keys.BROWSER)).isEqualTo("chrome");
    assertThat(settings.get(Keys.PORT)).isEqualTo(8000);
  }

  @Test
  void noTwoSettingsShareAFlagOrAVariable() {
    assertThat(Keys.all()).flatMap(Setting::flags).doesNotHaveDuplicates();
    assertThat(Keys.all()).flatMap(Setting::variables).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.7", "127.example.test"})
  void listeningBeyondLoopbackNeedsATokenOrConsent(String host) {
    Settings wide = load(Map.of("BRIDLE_HOST", host));
    assertThatThrownBy(() -> Exposure.check(wide)).hasMessageContainingAll(host, "--auth-open");
    assertThatCode(() -> Exposure.check(wide.with(Keys.AUTH_OPEN, true)))
        .doesNotThrowAnyException();
    assertThatCode(() -> Exposure.check(wide.with(Keys.AUTH_TOKEN, "t")))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "127.0.0.2", "[::1]", "LocalHost"})
  void loopbackNeedsNeither(String host) {
    Settings settings = load(Map.of("BRIDLE_HOST", host));
    assertThatCode(() -> Exposure.check(settings)).doesNotThrowAnyException();
  }

  private Settings load(Map<String, String> variables, Given... flags) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("HOME", home.toString());
    return Settings.load(List.of(flags), environment);
  }
}
