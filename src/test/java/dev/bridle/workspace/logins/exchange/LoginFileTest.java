package dev.bridle.workspace.logins.exchange;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bridle.base.Failure;
import dev.bridle.browser.Cookie;
import dev.bridle.testing.Site;
import dev.bridle.workspace.logins.SiteData;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Playwright 1.66, curl, wget and Python's cookiejar each wrote their sample after the same login.
 */
class LoginFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"playwright.json", "curl.txt", "wget.txt", "python.txt"})
  void readsWhatRealToolsWriteHoweverItWasSaved(String sample) {
    String text = Site.resourceText("logins/" + sample);
    SiteData clean = LoginFile.read(text.getBytes(UTF_8));

    assertThat(clean.cookies())
        .extracting(Cookie::name, Cookie::value, Cookie::domain, cookie -> cookie.expires() > 0)
        .containsExactlyInAnyOrder(
            tuple("sid", "abc123", "127.0.0.1", false),
            tuple("theme", "\"dark mode\"", "127.0.0.1", true),
            tuple("empty", "", "127.0.0.1", false));
    for (byte[] saved :
        List.of(
            ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_16LE),
            text.replaceAll("(?m)\\h+$", "").getBytes(UTF_8),
            ("\n  " + text.replace("\t", "    ").replace("FALSE", "false")).getBytes(UTF_8))) {
      assertThat(LoginFile.read(saved)).isEqualTo(clean);
    }
  }

  @Test
  void readsTheListThatCookieExtensionsExport() {
    SiteData read =
        LoginFile.read(
            """
            [{"domain": "Example.test", "hostOnly": false, "expirationDate": 4102444800.5, "name": "a",
              "value": "1", "secure": true, "sameSite": "no_restriction", "storeId": null}]
            """);

    assertThat(read.cookies())
        .containsExactly(
            new Cookie("a", "1", ".example.test", "/", 4102444800.5, false, true, "None"));
  }

  @Test
  void readsBackWhatItWrites() {
    var plain = new Cookie("a", "x y=\"z\"", ".example.test", "/app", 4102444800.0, true, true, "");
    var partitioned =
        new Cookie(
            "b",
            "2",
            "example.test",
            "/",
            -1,
            false,
            true,
            "None",
            new Cookie.Partition("https://top.test", true));
    var data =
        new SiteData(
            List.of(partitioned),
            LoginFile.read(Site.resourceText("logins/playwright.json")).lasting(),
            List.of());

    assertThat(LoginFile.read(CookiesTxt.write(List.of(plain, partitioned))).cookies())
        .containsExactly(plain);
    assertThat(LoginFile.read(StorageState.write(data))).isEqualTo(data);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '                                                         | nothing to import
          sid=hunter2                                                 | Line 1 is no cookie
          a.test TRUE / MAYBE 0 sid hunter2                           | fourth field
          a.test TRUE app FALSE 0 sid hunter2                         | third field
          {"cookies": [{"value": hunter2}]}                           | broken at line 1
          {"token": "hunter2"}                                        | neither cookies nor origins
          {"cookies": [{"name": "sid", "value": "hunter2"}]}          | cookies[0].domain
          {"origins": [{"origin": "hunter2"}]}                        | origins[0].origin
          """)
  void namesAFaultWithoutQuotingTheFile(String text, String said) {
    assertThatThrownBy(() -> LoginFile.read(text))
        .isInstanceOfSatisfying(
            Failure.class,
            failure ->
                assertThat(failure.text())
                    .startsWith("INVALID_ARGUMENT")
                    .contains(said, "Nothing was imported")
                    .doesNotContain("hunter2"));
  }

  @Test
  void refusesMoreCookiesThanABrowserKeeps() {
    String many = "a.test\tFALSE\t/\tFALSE\t0\ta\tb\n".repeat(LoginFile.MOST_COOKIES + 1);

    assertThatThrownBy(() -> LoginFile.read(many)).hasMessageContaining("over 10000 cookies");
  }
}
