package dev.bridle.origin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OriginTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HTTP://App.Test:80/x?y#z          | http://app.test
          https://app.test.:443             | https://app.test
          wss://app.test:8443/live          | https://app.test:8443
          ws://app.test:/                   | http://app.test
          http://app.test:0003000           | http://app.test:3000
          http://good.test:1@evil.test/     | http://evil.test
          http://a@b@evil.test/             | http://evil.test
          http://evil.test\\@good.test/     | http://evil.test
          http://evil.test#@good.test/      | http://evil.test
          http:\\\\evil.test                | http://evil.test
          http:evil.test                    | http://evil.test
          http://%61pp%2Etest               | http://app.test
          http://BÜCHER.test                | http://xn--bcher-kva.test
          http://ａｐｐ。test               | http://app.test
          http://my_app:3000                | http://my_app:3000
          http://2130706433                 | http://127.0.0.1
          http://0x7F.1                     | http://127.0.0.1
          http://0177.0.0.01.               | http://127.0.0.1
          http://①②⑦.0.0.1                  | http://127.0.0.1
          http://0                          | http://0.0.0.0
          http://[::FFFF:7f00:1]            | http://127.0.0.1
          http://[0:0:0:0:0:0:0:1]:81       | http://[::1]:81
          http://[::]                       | http://[::]
          http://[1:0:0:2:0:0:0:0]          | http://[1:0:0:2::]
          http://[1:0:2:3:4:5:6:7]          | http://[1:0:2:3:4:5:6:7]
          """)
  void everySpellingGivesTheOriginThatABrowserWouldUse(String url, String origin) {
    assertThat(Origin.of(url).map(Origin::toString)).contains(origin);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data:text/html,hi",
        "about:blank",
        "null",
        "ftp://a.test",
        "http://",
        "http://a..test",
        "http://a.test..",
        "http://a.test:65536",
        "http://a.test:8x",
        "http://1.2.3.4.5",
        "http://256.0.0.1",
        "http://a.1",
        "http://08",
        "http://4294967296",
        "http://a b",
        "http://[::1%25eth0]",
        "http://[::1",
        "http://[1.2.3.4]",
        "http://a%2Fb",
        "http://a%",
        "http://faß.test"
      })
  void whatIsNoOriginOrCouldBeTwoIsNone(String url) {
    assertThat(Origin.of(url)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "http://app:3000, http://app:3000/cart, true",
    "http://app:3000, ws://app:3000/live, true",
    "http://app:3000, http://app:3001, false",
    "http://app:3000, https://app:3000, false",
    "http://preview:4100-4109, http://preview:4100, true",
    "http://preview:4100-4109, http://preview:4109/x, true",
    "http://preview:4100-4109, http://preview:4110, false",
    "http://preview:4100-4109, http://x.preview:4105, false",
    "http://preview:4100-4109, http://preview.example:4105, false",
    "HTTPS://A.test./, https://a.test, true",
    "https://a.test, https://a.test:8443, false",
    "https://a.test:*, https://a.test:8443, true",
    "a.test, http://a.test:81, true",
    "a.test, https://www.a.test, false",
    "a.test:81, https://a.test:81, true",
    "a.test:81, https://a.test, false",
    "*.a.test, https://x.y.a.test, true",
    "*.a.test, https://a.test, false",
    "*.a.test, https://nota.test, false",
    "https://*, https://[::1], true",
    "https://*, http://a.test, false",
    "bücher.test, http://xn--bcher-kva.test, true",
    "[::1]:81, http://[0::1]:81, true"
  })
  void anEntryMatchesWhatItSaysAndNoMore(String entry, String url, boolean matches) {
    assertThat(OriginPattern.parse(entry).matches(Origin.of(url).orElseThrow())).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "http://preview:4109-4100, runs backwards",
    "http://preview:1-70000, 1 to 65535",
    "http://preview:0, 1 to 65535",
    "http://preview:, not a number",
    "http://preview:80-, not a number",
    "https://a.test/admin, has a path",
    "10.0.0.0/8, prefix length",
    "ftp://a.test, scheme",
    "::1, brackets",
    "a*.test, whole host",
    "*.10.0.0.1, no names below",
    "faß.test, xn--",
    "'', not a name",
    "https://me:plum@a.test, '\"…@a.test\" is not an origin: it has a user name'"
  })
  void aBadEntryIsRefusedWithItsFault(String entry, String fault) {
    assertThatThrownBy(() -> OriginPattern.parse(entry))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(fault);
  }

  @ParameterizedTest
  @ValueSource(strings = {"app:3000", "http://*.app:3000", "http://*:3000", "http://app:*"})
  void exactOriginsAdmitNoPattern(String entry) {
    assertThat(OriginPattern.parseExact(List.of("http://app:1-9", "https://app"))).hasSize(2);
    assertThatThrownBy(() -> OriginPattern.parseExact(List.of(entry)))
        .hasMessageContaining("not an exact origin");
  }

  @Test
  void aListHasALimit() {
    assertThatThrownBy(() -> OriginPattern.parseAll(Collections.nCopies(1001, "a.test")))
        .hasMessageContaining("may have 1000");
  }
}
