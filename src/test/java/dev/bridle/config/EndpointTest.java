package dev.bridle.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://grid:4444                    | http://grid:4444        | ''
          grid:4444/                          | http://grid:4444        | ''
          HTTPS://grid/a/wd/hub/              | https://grid/a/wd/hub   | ''
          http://[::1]:4444/ui/#/sessions     | http://[::1]:4444       | ''
          http://ui                           | http://ui               | ''
          http://ann:p%40ss@grid:4444/prefix  | http://grid:4444/prefix | ann:p@ss
          http://ann@a.test:p@/s#s?+%@grid    | http://grid             | ann@a.test:p@/s#s?+%
          """)
  void readsAGridsAddressAsPeopleWriteIt(String text, String address, String login) {
    Endpoint grid = GridKeys.URL.read(text, "a test", Path.of(""));

    assertThat(grid.address()).hasToString(address);
    assertThat(grid.login()).isEqualTo(login);
    assertThat(grid).hasToString(address);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://ann:hunter2@grid",
        "http://ann:hunter2@",
        "http://ann:hunter2@grid:99999",
        "http://ann:hunter2",
        "http://ann:12/hunter2@grid",
        "http://ann:hunter2@grid?x"
      })
  void refusesOthersWithoutShowingThem(String text) {
    assertThatThrownBy(() -> GridKeys.URL.read(text, "a test", Path.of("")))
        .hasMessageContaining("grid.url")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "9222, http://127.0.0.1:9222, http://127.0.0.1:9222",
    "ws://b:1/browser/key?token=a@b, ws://b:1/browser/key?token=a@b, ws://b:1"
  })
  void showsNoTokenOfABrowsersAddress(String text, String address, String shown) {
    Endpoint browser = GridKeys.ATTACH.read(text, "a test", Path.of(""));

    assertThat(browser.address()).hasToString(address);
    assertThat(browser).hasToString(shown);
  }

  @Property(seed = "4", tries = 200)
  void anyLoginIsReadBackAsWritten(@ForAll @CharRange(from = ' ', to = 'ÿ') String login) {
    var grid = new Endpoint(URI.create("http://grid:4444/prefix"), login);

    assertThat(Endpoint.parse(grid.written(), List.of("http"))).contains(grid);
  }
}
