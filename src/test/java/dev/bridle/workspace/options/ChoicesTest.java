package dev.bridle.workspace.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Size;
import dev.bridle.config.Keys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoicesTest {
  private static final Choices NONE = Choices.none(Settings.defaults());

  @Test
  void playwrightsNamesAndShortFormsSayTheSame() {
    Choices theirs =
        with(
            NONE,
            """
            {"viewport": {"width": 500, "height": 400}, "timezoneId": "Asia/Tokyo", "locale": "de-DE",
             "extraHTTPHeaders": {"X-Team": "blue"}, "httpCredentials": {"username": "ada", "password": "p:w"},
             "proxy": {"server": "localhost:3128", "username": "bob", "password": "p@w"}, "ignoreHTTPSErrors": true,
             "geolocation": {"latitude": 52.5, "longitude": 13.4}, "permissions": ["midi", "camera"]}
            """);
    Choices typed =
        with(
            NONE,
            """
            {"viewport": "500x400", "Time Zone": " asia/tokyo", "locale": "de_DE.UTF-8", "headers": "X-Team: blue",
             "credentials": "ada:p:w", "proxy": "http://bob:p%40w@localhost:3128", "ignore-certificate-errors": "true",
             "geolocation": "52.5, 13.4", "permissions": "midi, camera"}
            """);

    assertThat(typed.browserOptions())
        .isEqualTo(theirs.browserOptions())
        .isNotEqualTo(NONE.browserOptions());
    assertThat(Choices.fromJson(Settings.defaults(), typed.toJson()).browserOptions())
        .isEqualTo(typed.browserOptions());
    assertThat(typed.shown().toString())
        .contains("X-Team", "localhost:3128")
        .doesNotContain("blue", "p:w", "p@w");
  }

  @Test
  void theWorkspaceBeatsTheServerAndASingleOptionBeatsADevice() {
    Choices server =
        Choices.none(Settings.defaults().with(OptionKeys.DEVICE, "phone").with(Keys.WIDTH, 400));
    Choices laptop = with(server, "{\"device\": \"laptop\", \"height\": 500}");

    assertThat(context(server).viewport()).isEqualTo(new Size(400, 915));
    assertThat(context(laptop).viewport()).isEqualTo(new Size(1440, 500));
    assertThat(context(laptop).screen().mobile()).isFalse();
    assertThat(context(with(laptop, "{\"device\": null}"))).isEqualTo(context(server));
  }

  @Test
  void theServersCredentialsNeverGoThroughAWorkspacesProxy() {
    Choices server =
        Choices.none(
            Settings.defaults()
                .with(OptionKeys.CREDENTIALS, Map.of("username", "ada", "password", "x")));

    assertThat(context(server).network().login()).isNotNull();
    assertThat(context(with(server, "{\"proxy\": \"localhost:3128\"}")).network().login()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"colour": "dark"}                          | no option "colour"
          {"time_zone": "Mars/Olympus"}               | IANA
          {"locale": "german"}                        | language tag
          {"device": "fridge"}                        | phone, tablet
          {"viewport": "wide"}                        | 1280x720
          {"viewport": "500x400", "width": 600}       | given twice
          {"geolocation": "91,0"}                     | latitude
          {"permissions": ["usb"]}                    | notifications
          {"headers": {"X-Key": "hunter2\\r\\nB: 1"}} | X-Key
          {"headers": {"Host": "hunter2"}}            | browser can set
          {"credentials": "hunter2"}                  | no colon
          {"proxy": "ftp://a:hunter2@localhost"}      | scheme
          """)
  void namesWhatIsWrongAndShowsNoPassword(String options, String said) {
    assertThatThrownBy(() -> with(NONE, options))
        .isInstanceOfSatisfying(
            Failure.class,
            failure ->
                assertThat(failure.text())
                    .startsWith("INVALID_ARGUMENT")
                    .contains(said)
                    .doesNotContain("hunter2"));
  }

  private static Choices with(Choices choices, String options) {
    return choices.with(Json.parse(options));
  }

  private static ContextOptions context(Choices choices) {
    return choices.browserOptions().context();
  }
}
