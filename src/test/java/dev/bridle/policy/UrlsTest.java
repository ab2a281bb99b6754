package dev.bridle.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
  private final Urls urls = new Urls(false);

  @ParameterizedTest
  @CsvSource({
    "example.com, https://example.com",
    "example.com:8443/a?b=c:d, https://example.com:8443/a?b=c:d",
    "localhost:3000, http://localhost:3000",
    "shop.test/cart, http://shop.test/cart",
    "127.0.0.1:8000/a, http://127.0.0.1:8000/a",
    "[::1]:8000, http://[::1]:8000",
    "' HTTP://example.com ', HTTP://example.com",
    "about:blank, about:blank",
    "'data:text/html,<p>Hi', 'data:text/html,<p>Hi'"
  })
  void completesWhatPeopleShorten(String given, String loaded) {
    assertThat(urls.check(given)).isEqualTo(loaded);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///a",
        "FILE:/a",
        " \u0001file:///a",
        "fi\tle:///a",
        "fi\nle:///a",
        "view-source:http://a.test",
        "chrome://version",
        "about:version",
        "javascript:alert(1)",
        "blob:http://a.test/1",
        "ftp://a.test"
      })
  void blocksOtherSchemesHoweverTheyAreSpelled(String given) {
    assertThat(refusal(urls, given)).isEqualTo(ErrorCode.BLOCKED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "/a/b",
        "./page.html",
        "two words",
        "?q=1",
        "#top",
        "http://",
        "https:",
        "http:// /a"
      })
  void refusesWhatIsNoAddress(String given) {
    assertThat(refusal(urls, given)).isEqualTo(ErrorCode.INVALID_ARGUMENT);
  }

  @Test
  void theSettingOpensLocalPagesButNotScripts() {
    assertThat(new Urls(true).check("file:///a")).isEqualTo("file:///a");
    assertThat(refusal(new Urls(true), "javascript:alert(1)")).isEqualTo(ErrorCode.BLOCKED);
  }

  private static ErrorCode refusal(Urls urls, String given) {
    Failure failure = catchThrowableOfType(Failure.class, () -> urls.check(given));
    assertThat(failure).as("the refusal of %s", given).isNotNull();
    return failure.code();
  }
}
