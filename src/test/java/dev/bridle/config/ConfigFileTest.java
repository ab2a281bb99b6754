package dev.bridle.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
  private static final String CLEAN =
      """
      browser:
        headed: true
        path: bin/naïve
      allowed_hosts: [a.test, b.test]
      auth:
        token: 0123
      """;

  @TempDir Path folder;

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n"),
        CLEAN.replace(' ', '\u00A0'),
        "---\n# Mine\n" + CLEAN + "limits:\nport:\n---\n",
        """
        Browser.Headed : YES
        browser-path:   " bin/naïve "
        allowedHosts: A.test , b.test,
        AUTH_TOKEN: '0123'
        """,
        """
        {"headed": true, "browser": {"path": "bin/naïve"},
         "allowed_hosts": ["a.test", "b.test"], "auth.token": "0123"}
        """);
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void readsEverySpellingAlike(String text) throws IOException {
    assertIsClean(load(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsEveryEncodingWithOrWithoutItsMark(String name) throws IOException {
    assertIsClean(load(CLEAN.getBytes(Charset.forName(name))));
    assertIsClean(load(("\uFEFF" + CLEAN).getBytes(Charset.forName(name))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "# port: 1\n"})
  void anEmptyFileSetsNothing(String text) throws IOException {
    assertThat(load(text.getBytes(UTF_8)).get(Keys.PORT)).isEqualTo(8000);
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("port: 1\nprot: 2", "\"prot\" is not a setting (from line 2 of"),
        arguments("limits:\n  tab: 2", "Allowed: limits.workspaces, limits.tabs"),
        arguments("\nport: many", "port cannot be \"many\" (from line 2 of"),
        arguments("port: [1]", "port cannot hold a nested value"),
        arguments("headed: true\nbrowser:\n  headed: no", "set at line 1 and again at line 3"),
        arguments("allow_origins: []", "one or more origins"),
        arguments("config_file: other.yaml", "cannot be set in a file"),
        arguments("auth:\n\ttoken: hunter2", "malformed at line 2"),
        arguments("auth:\n  token: \"hunter2", "malformed"),
        arguments("auth:\n  token:hunter2", "\"auth\" is not a setting"),
        arguments("auth: {token:hunter2}", "\"auth.token\" is not a setting"),
        arguments("auth.token=hunter2", "There are no keys"),
        arguments("browser: &again {browser: *again}", "endless nesting"),
        arguments("a: &a [x]\nb: [" + "*a,".repeat(30) + "]", "more than 20 aliases"),
        arguments("a: " + "[".repeat(50_000), "endless nesting"),
        arguments("#".repeat(300_000), "larger than 256 KiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("mistakes")
  void aMistakeIsPlacedAndTheTokenIsNeverShown(String text, String message) {
    assertThatThrownBy(() -> load(text.getBytes(UTF_8)))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContainingAll(message, "settings.yaml")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anUnknownEncodingIsNotGuessed() {
    assertThatThrownBy(() -> load(CLEAN.getBytes(ISO_8859_1))).hasMessageContaining("as UTF-8");
  }

  @Test
  void aNamedFileMustExist() {
    assertThatThrownBy(this::load).hasMessageContainingAll("settings.yaml", "no such file");
  }

  private void assertIsClean(Settings settings) {
    assertThat(settings.get(Keys.HEADED)).isTrue();
    assertThat(settings.find(Keys.BROWSER_PATH)).contains(folder.resolve("bin/naïve"));
    assertThat(settings.get(Keys.ALLOWED_HOSTS)).containsExactly("a.test", "b.test");
    assertThat(settings.find(Keys.AUTH_TOKEN)).contains("0123");
  }

  private Settings load(byte[] content) throws IOException {
    Files.write(folder.resolve("settings.yaml"), content);
    return load();
  }

  private Settings load() {
    return Settings.load(
        List.of(), Map.of("BRIDLE_CONFIG_FILE", folder.resolve("settings.yaml").toString()));
  }
}
