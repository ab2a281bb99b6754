package dev.bridle.policy.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.origin.Origin;
import java.net.InetAddress;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here resolves a name or opens a socket. */
class NetworkPolicyTest {
  private static final NetworkPolicy GUARD = policy(Rules.of(null, null, true));

  @ParameterizedTest
  @CsvSource({
    "http://app:3000/cart, true",
    "ws://app:3000/live, true",
    "http://preview:4100, true",
    "http://preview:4109/x, true",
    "http://app:3001, false",
    "http://preview:4110, false",
    "https://app:3000, false",
    "http://x.preview:4105, false",
    "http://preview.example:4105, false",
    "http://app:3000@other, false"
  })
  void anExactOriginAllowsOnlyItself(String url, boolean allowed) {
    var policy =
        policy(Rules.of(List.of("http://app:3000", "http://preview:4100-4109"), null, false));
    assertThat(policy.refusal(origin(url)).isEmpty()).isEqualTo(allowed);
  }

  @Test
  void theBlockListComesFirstAndTheGuardHasNoExceptions() {
    var policy = policy(Rules.of(List.of("*.a.test", "localhost"), List.of("ads.a.test"), true));
    assertThat(policy.refusal(origin("https://www.a.test"))).isEmpty();
    assertThat(policy.refusal(origin("https://ADS.a.test.")).orElseThrow().why())
        .contains("block_origins");
    assertThat(policy.refusal(origin("http://localhost")).orElseThrow().why())
        .contains("block_private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.255.0.1",
        "100.64.0.0",
        "100.127.255.255",
        "127.9.9.9",
        "169.254.1.1",
        "172.16.0.0",
        "172.31.255.255",
        "192.0.0.8",
        "192.168.1.1",
        "198.19.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::10.0.0.1",
        "64:ff9b:1::1",
        "2002:7f00:1::",
        "2001::1",
        "2001:db8::1",
        "fc00::1",
        "fd12::1",
        "fe80::1",
        "fec0::1",
        "ff02::1"
      })
  void theGuardRefusesWhatIsNotPublic(String address) {
    assertThat(GUARD.refusal(origin("https://a.test"), InetAddress.ofLiteral(address))).isPresent();
    assertThat(GUARD.refusal(origin("http://" + bracketed(address)))).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "172.15.255.255",
        "172.32.0.0", "223.255.255.255", "2a00::1", "64:ff9b::11.0.0.0", "2002:b00::"
      })
  void theGuardAdmitsTheNeighboursOfThoseRanges(String address) {
    assertThat(GUARD.refusal(origin("https://a.test"), InetAddress.ofLiteral(address))).isEmpty();
    assertThat(GUARD.refusal(origin("http://" + bracketed(address)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "a.LOCALHOST.",
        "printer.local",
        "db.internal",
        "2130706433",
        "0177.1"
      })
  void theGuardKnowsPrivateHostsByTheirSpelling(String host) {
    assertThat(GUARD.refusal(origin("http://" + host))).isPresent();
  }

  @Test
  void listsTheOriginsThatEveryLevelAllows() {
    NetworkPolicy wide = policy(Rules.of(List.of("*.a.test"), List.of("*:81"), false));
    assertThat(wide.enumerate()).isEmpty();
    assertThat(policy(Rules.of(List.of("a.test"), null, false)).enumerate()).isEmpty();

    Rules narrow = Rules.of(List.of("http://x.a.test:80-82", "https://b.test"), null, false);
    assertThat(wide.and("its", narrow).enumerate().orElseThrow())
        .map(Origin::toString)
        .containsExactly("http://x.a.test", "http://x.a.test:82");
  }

  @Test
  void rulesThatCountAsTighterLetNothingMoreThrough() {
    List<Origin> origins =
        Stream.of("a.test", "x.a.test", "y.x.a.test", "b.test", "localhost")
            .flatMap(host -> Stream.of(80, 81, 443).map(port -> host + ":" + port))
            .flatMap(place -> Stream.of(origin("http://" + place), origin("https://" + place)))
            .toList();
    var random = new Random(5);
    int tighter = 0;
    for (int round = 0; round < 3000; round++) {
      Rules before = anyRules(random);
      Rules after = anyRules(random);
      if (after.isWithin(before)) {
        tighter++;
        assertThat(origins)
            .as("%s within %s", after, before)
            .filteredOn(origin -> policy(before).refusal(origin).isPresent())
            .allMatch(origin -> policy(after).refusal(origin).isPresent());
      }
    }
    assertThat(tighter).isBetween(100, 2000);
  }

  @Test
  void newsNamesAFewOriginsOnceAndCountsTheRest() {
    var setbacks = new Setbacks();
    for (int port = 1; port <= 14; port++) {
      setbacks.add(new Setback(origin("http://a:" + (port + 1) / 2), true, "why"));
    }
    setbacks.add(new Setback(origin("http://down"), false, "it refused the connection"));

    assertThat(setbacks.takeNews().orElseThrow())
        .startsWith("The network policy blocked http://a:1 (why); http://a:2 (why)")
        .endsWith("http://a:5 (why); and 2 more.");
    assertThat(setbacks.takeNews()).isEmpty();
  }

  private static Rules anyRules(Random random) {
    List<String> entries =
        List.of(
            "*", "a.test", "*.a.test", "*.x.a.test", "https://a.test", "x.a.test:80-81", "*:81");
    List<String> allow = entries.stream().filter(_ -> random.nextInt(4) == 0).toList();
    List<String> block = entries.stream().filter(_ -> random.nextInt(8) == 0).toList();
    return Rules.of(allow.isEmpty() ? null : allow, block, random.nextBoolean());
  }

  private static String bracketed(String address) {
    return address.contains(":") ? "[" + address + "]" : address;
  }

  private static NetworkPolicy policy(Rules rules) {
    return NetworkPolicy.OPEN.and("the server's", rules);
  }

  private static Origin origin(String url) {
    return Origin.of(url).orElseThrow();
  }
}
