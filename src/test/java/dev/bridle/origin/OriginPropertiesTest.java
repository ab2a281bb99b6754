package dev.bridle.origin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class OriginPropertiesTest {
  private static final List<String> HOSTS =
      List.of("a.test", "x.a.test", "y.x.a.test", "z.a.test", "xa.test", "10.0.0.1", "[::1]");

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "http",
            "https",
            "://",
            ":",
            "/",
            "\\",
            "@",
            "*",
            ".",
            "-",
            "[",
            "]",
            "::",
            "%",
            "%2e",
            "0",
            "0x",
            "80",
            "65536",
            "99999999999999999999",
            "a",
            "Z",
            "ü",
            "ß",
            "。",
            " ",
            "\n",
            "\0",
            "#",
            "?",
            "xn--",
            "\ud800")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<OriginPattern> patterns() {
    return Combinators.combine(
            Arbitraries.of("", "http://", "https://"),
            Arbitraries.of("*", "a.test", "*.a.test", "x.a.test", "*.x.a.test", "[::1]"),
            Arbitraries.of("", ":*", ":80", ":443", ":80-443", ":81-90"))
        .as((scheme, host, ports) -> OriginPattern.parse(scheme + host + ports));
  }

  @Property(seed = "5", tries = 3000)
  void anyTextIsRefusedOrReadsBackAsItself(@ForAll("noise") String text) {
    try {
      OriginPattern pattern = OriginPattern.parse(text);
      assertThat(OriginPattern.parse(pattern.toString())).isEqualTo(pattern);
    } catch (Failure e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_ARGUMENT);
    }
  }

  @Property(seed = "5", tries = 3000)
  void anOriginIsPlainAsciiAndReadsBackAsItself(@ForAll("noise") String text) {
    Origin.of("http://" + text)
        .ifPresent(origin -> {
          assertThat(origin.authority()).matches("[a-z0-9_.:\\[\\]-]+");
          assertThat(Origin.of(origin.toString())).contains(origin);
        });
  }

  @Property(seed = "5", tries = 500)
  void allSpellingsOfAnAddressAreOneHost(@ForAll int bits) {
    long n = Integer.toUnsignedLong(bits);
    String dotted = "%d.%d.%d.%d".formatted(n >> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255);
    assertThat(
            List.of(
                Long.toString(n),
                "0X%X".formatted(n),
                "0%o.".formatted(n),
                "0x%x.%d".formatted(n >> 24, n & 0xffffff),
                "%d.0%o.%d".formatted(n >> 24, (n >> 16) & 255, n & 0xffff),
                "[::ffff:" + dotted + "]",
                "[0::FFFF:%x:%x]".formatted(n >> 16, n & 0xffff)))
        .allSatisfy(spelling -> assertThat(Host.parse(spelling).map(Host::name)).contains(dotted));
  }

  @Property(seed = "5", tries = 2000)
  void onePatternCoversAnotherJustIfItMatchesAllThatTheOtherDoes(
      @ForAll("patterns") OriginPattern wide, @ForAll("patterns") OriginPattern narrow) {
    boolean all = true;
    for (String name : HOSTS) {
      Host host = Host.parse(name).orElseThrow();
      for (int port : List.of(1, 80, 81, 91, 443)) {
        for (Origin origin : List.of(new Origin(false, host, port), new Origin(true, host, port))) {
          all &= wide.matches(origin) || !narrow.matches(origin);
        }
      }
    }
    assertThat(wide.covers(narrow)).isEqualTo(all);
  }
}
