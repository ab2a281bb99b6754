package dev.bridle.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.config.InvalidSetting;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Choosing a model from the settings. Nothing is sent. */
class ModelTest {
  @TempDir Path directory;

  @Test
  void namesTheSettingThatIsMissing() throws IOException {
    Settings half = settings("model: {url: 'http://models.test'}");
    assertThatThrownBy(() -> Model.chosen(Settings.defaults(), null))
        .hasMessageEndingWith("Set model.url and model.name.");
    assertThatThrownBy(() -> Model.chosen(half, null)).hasMessageEndingWith("Set model.name.");
    assertThatThrownBy(() -> Model.chosen(half, "big"))
        .hasMessageContainingAll("big", "model.entries");
  }

  @Test
  void anEntryHasTheLimitsOfTheDefaultModelButNotItsKey() throws IOException {
    Settings settings =
        settings(
            """
            model:
              url: http://models.test
              name: small
              api_key: sk-1
              timeout: 5s
              entries:
                big: {URL: 'http://other.test', name: large, Max-Tokens: 99, api: Anthropic}
                slow: {url: 'http://other.test', name: huge, timeout: 2m}
            """);
    Model big = Model.chosen(settings, "big");
    assertThat(List.of(big.name(), big.maxTokens(), big.timeout()))
        .isEqualTo(List.of("large", 99, Duration.ofSeconds(5)));
    assertThat(big.api().headers(big)).containsOnlyKeys("anthropic-version");
    assertThat(Model.chosen(settings, "small").apiKey()).hasValue("sk-1");
    assertThat(Model.longestTimeout(settings)).isEqualTo(Duration.ofMinutes(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{name: a, api_key: sk-9} | A url or a name is missing",
        "{url: 'http://a.test', name: a, sk-9: x} | unknown or nested",
        "{url: 'http://a.test', name: a, api_key: 'sk-9 x'} | model.api_key cannot be that value"
      })
  void aWrongEntryStopsTheStart(String entry, String message) {
    assertThatThrownBy(() -> settings("model:\n  entries:\n    big: " + entry))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContainingAll("model.entries", "big", message)
        .hasMessageNotContaining("sk-9");
  }

  @ParameterizedTest
  @CsvSource({
    "openai, '', /v1/chat/completions",
    "openai, /v1/, /v1/chat/completions",
    "openai, /beta/openai/chat/completions, /beta/openai/chat/completions",
    "anthropic, '', /v1/messages",
    "anthropic, /gateway/v1, /gateway/v1/messages",
    "anthropic, /v1/messages, /v1/messages"
  })
  void takesTheAddressAsPeopleWriteIt(String api, String given, String path) throws IOException {
    String yaml = "model: {url: 'http://models.test%s', name: a, api: %s}".formatted(given, api);
    Model model = Model.chosen(settings(yaml), null);
    assertThat(model.api().address(model)).hasToString("http://models.test" + path);
  }

  private Settings settings(String yaml) throws IOException {
    Path file = Files.writeString(directory.resolve("bridle.yaml"), yaml);
    return Settings.load(List.of(), Map.of("BRIDLE_CONFIG_FILE", file.toString()));
  }
}
