package dev.bridle.policy.network.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.Rules;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The resolver and the sockets are fakes: nothing is looked up, and nothing is connected to. */
class DialerTest implements Network {
  private static final Rules GUARD = Rules.of(null, null, true);
  private static final Origin SITE = Origin.of("https://site.test").orElseThrow();

  /** The resolver's next answers, each of addresses with spaces between them. */
  private final Queue<String> answers = new ArrayDeque<>();

  private final List<String> dialled = new ArrayList<>();
  private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
  private String peerSays = "HTTP/1.1 200 OK\r\n\r\n";

  @Test
  void aNameThatIsReboundIsJudgedByTheAddressThatIsDialled() throws Stopped {
    answers.addAll(List.of("11.0.0.1", "10.0.0.1"));
    Dialer dialer = dialer(GUARD, null);

    dialer.dial(SITE, true);
    assertThatThrownBy(() -> dialer.dial(SITE, true)).hasMessageContaining("not public");

    assertThat(dialled).containsExactly("11.0.0.1:443");
  }

  @Test
  void theGuardRefusesANameWithOnePrivateAddressOrWithNone() {
    answers.add("11.0.0.1 fd00::1");
    for (String why : List.of("not public", "does not resolve")) {
      assertThatThrownBy(() -> dialer(GUARD, null).dial(SITE, true))
          .hasMessageContaining(why)
          .matches(thrown -> ((Stopped) thrown).setback().blocked());
    }
    assertThat(dialled).isEmpty();
  }

  @Test
  void aBlockedAddressIsBlockedUnderAnyName() {
    answers.add("127.0.0.1");
    Dialer dialer = dialer(Rules.of(null, List.of("127.0.0.1"), false), null);
    for (String host : List.of("site.test", "a.localhost", "0.0.0.0", "[::]")) {
      assertThatThrownBy(() -> dialer.dial(Origin.at(false, host).orElseThrow(), false))
          .hasMessageContaining("its address is in");
    }
    assertThat(dialled).isEmpty();
  }

  @Test
  void aForbiddenNameIsNotEvenLookedUp() {
    answers.add("11.0.0.1");
    assertThatThrownBy(
            () -> dialer(Rules.of(List.of("a.test"), null, false), null).dial(SITE, true))
        .hasMessageContaining("allow_origins");
    assertThat(answers).hasSize(1);
  }

  @Test
  void underTheGuardAnUpstreamProxyIsGivenTheCheckedAddress() throws Stopped {
    answers.addAll(List.of("11.0.0.1", "10.0.0.8"));

    Origin plain = Origin.of("http://site.test").orElseThrow();
    assertThat(dialer(GUARD, upstream(false, true)).dial(plain, false).proxy()).isNull();

    assertThat(dialled).containsExactly("10.0.0.8:3128");
    assertThat(sent.toString(ISO_8859_1))
        .startsWith("CONNECT 11.0.0.1:80 ")
        .contains("Proxy-Authorization: Basic YWRhOnB3\r\n");
  }

  @Test
  void anAgentsProxyIsHeldToTheGuardToo() {
    answers.addAll(List.of("11.0.0.1", "10.0.0.8"));
    assertThatThrownBy(() -> dialer(GUARD, upstream(false, false)).dial(SITE, true))
        .hasMessageContainingAll("upstream proxy", "not public");
    assertThat(dialled).isEmpty();
  }

  @Test
  void whatBypassesTheUpstreamProxyGoesDirect() throws Stopped {
    answers.add("11.0.0.1");
    dialer(GUARD, upstream(false, true)).dial(Origin.of("https://near.test").orElseThrow(), true);
    assertThat(dialled).containsExactly("11.0.0.1:443");
  }

  @Test
  void speaksSocksWithALoginAndLeavesTheNameToIt() throws Exception {
    answers.addAll(List.of("10.0.0.8", "10.0.0.8"));
    peerSays = "\5\2" + "\1\0" + "\5\0\0\1\0\0\0\0\0\0" + "site";
    Dialer dialer = dialer(Rules.of(List.of("site.test"), null, false), upstream(true, true));

    assertThat(dialer.dial(SITE, true).socket().getInputStream()).hasContent("site");
    assertThat(sent.toString(ISO_8859_1))
        .isEqualTo("\5\2\0\2" + "\1\3ada\2pw" + "\5\1\0\3\11site.test\1\273");

    peerSays = "\5\2" + "\1\1";
    assertThatThrownBy(() -> dialer.dial(SITE, true)).hasMessage(Upstream.WANTS_LOGIN);
  }

  @Override
  public List<InetAddress> resolve(String name) throws UnknownHostException {
    if (answers.isEmpty()) {
      throw new UnknownHostException(name);
    }
    return Stream.of(answers.remove().split(" ")).map(InetAddress::ofLiteral).toList();
  }

  @Override
  public Socket connect(InetAddress address, int port) {
    dialled.add(address.getHostAddress() + ":" + port);
    var input = new ByteArrayInputStream(peerSays.getBytes(ISO_8859_1));
    return new Socket() {
      @Override
      public InputStream getInputStream() {
        return input;
      }

      @Override
      public OutputStream getOutputStream() {
        return sent;
      }

      @Override
      public void setSoTimeout(int timeout) {}
    };
  }

  private Dialer dialer(Rules rules, Upstream upstream) {
    return new Dialer(NetworkPolicy.OPEN.and("the server's", rules), upstream, this);
  }

  private static Upstream upstream(boolean socks, boolean trusted) {
    Origin server = Origin.of("http://proxy.test:3128").orElseThrow();
    return new Upstream(
        server, socks, "ada", "pw", List.of(OriginPattern.parse("near.test")), trusted);
  }
}
