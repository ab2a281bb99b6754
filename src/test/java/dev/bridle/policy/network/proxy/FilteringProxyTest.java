package dev.bridle.policy.network.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.origin.Origin;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.Rules;
import dev.bridle.policy.network.Setbacks;
import dev.bridle.testing.Witness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The test is both the browser and the site, on loopback. */
@Timeout(30)
class FilteringProxyTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String LOGIN = "Proxy-Authorization: " + Head.basic("a", "pw") + "\r\n";

  @AutoClose private final FilteringProxy proxy;
  @AutoClose private final ServerSocket site = new ServerSocket(0, 5, LOOPBACK);
  @AutoClose private final Witness witness = new Witness();
  private final String allowed = "http://127.0.0.1:" + site.getLocalPort();
  private final Setbacks setbacks = new Setbacks();
  private final Lane lane = lane(allowed);

  FilteringProxyTest() throws IOException {
    proxy = new FilteringProxy(new InetSocketAddress(LOOPBACK, 0));
    proxy.admit("a", "pw", lane);
    proxy.admit("b", "pw2", lane(witness.origin("http")));
  }

  @Test
  void aConnectionCarriesOneRequestAndTheLoginGoesNoFurther() throws IOException {
    String post = "POST " + allowed + "/a?b HTTP/1.1\r\nProxy-Connection: keep-alive\r\n" + LOGIN;
    String second = "GET " + witness.origin("http") + "/ HTTP/1.1\r\n" + LOGIN + "\r\n";
    try (Socket browser = send(post + "Content-Length: 4\r\n\r\nbody" + second);
        Socket server = site.accept()) {
      write(
          server, "HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 200 OK\r\nConnection: keep-alive\r\n\r\nhi");
      Head request = Head.read(server.getInputStream());
      assertThat(server.getInputStream().readNBytes(4)).asString().isEqualTo("body");
      server.shutdownOutput();

      assertThat(request.first()).isEqualTo("POST /a?b HTTP/1.1");
      assertThat(request.fields()).containsExactly("Content-Length: 4", "Connection: close");
      assertThat(rest(browser))
          .isEqualTo("HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 200 OK\r\nConnection: close\r\n\r\nhi");
      assertThat(rest(server)).isEmpty();
    }
    assertThat(witness.contacts()).isZero();
  }

  @Test
  void aLoginOpensOnlyItsOwnLane() throws IOException {
    String get = "GET " + witness.origin("http") + "/ HTTP/1.1\r\n";
    assertThat(answerTo(get + "\r\n")).startsWith("HTTP/1.1 407");
    assertThat(answerTo(get + "Proxy-Authorization: " + Head.basic("b", "pw") + "\r\n\r\n"))
        .startsWith("HTTP/1.1 407");
    assertThat(answerTo(get + LOGIN + "\r\n")).isEmpty();
    assertThat(witness.contacts()).isZero();
    assertThat(setbacks.takeNews().orElseThrow()).contains(witness.origin("http"));
  }

  @Test
  void refusesWhatItCannotDelimitOrIsNotForAProxy() throws IOException {
    String post = "POST " + allowed + "/ HTTP/1.1\r\n" + LOGIN;
    for (String framing :
        List.of(
            "Transfer-Encoding: chunked",
            "Content-Length: -1",
            "Content-Length: 1\r\nContent-Length: 2")) {
      assertThat(answerTo(post + framing + "\r\n\r\n")).startsWith("HTTP/1.1 411");
    }
    for (String line : List.of("GET / HTTP/1.1", "CONNECT 127.0.0.1 HTTP/1.1", "nonsense")) {
      assertThat(answerTo(line + "\r\n" + LOGIN + "\r\n")).startsWith("HTTP/1.1 400");
    }
  }

  @Test
  void aTunnelIsJudgedByWhatIsSentThroughItAndEndsWithItsLane() throws IOException {
    String connect = "CONNECT 127.0.0.1:" + site.getLocalPort() + " HTTP/1.1\r\n" + LOGIN + "\r\n";
    assertThat(answerTo(connect + "\u0016")).isEqualTo("HTTP/1.1 200 OK\r\n\r\n");
    assertThat(setbacks.of(new Origin(true, Origin.of(allowed).get().host(), site.getLocalPort())))
        .isPresent();

    try (Socket browser = send(connect + "GET");
        Socket server = site.accept()) {
      assertThat(server.getInputStream().readNBytes(3)).asString().isEqualTo("GET");
      proxy.dismiss(lane);
      assertThat(rest(server)).isEmpty();
      assertThat(rest(browser)).isEqualTo("HTTP/1.1 200 OK\r\n\r\n");
    }
    assertThat(answerTo(connect)).startsWith("HTTP/1.1 407");
  }

  private Lane lane(String origin) {
    var policy = NetworkPolicy.OPEN.and("its", Rules.of(List.of(origin), null, false));
    return new Lane(new Dialer(policy, null, Network.REAL), setbacks);
  }

  private String answerTo(String request) throws IOException {
    try (Socket browser = send(request)) {
      return rest(browser);
    }
  }

  private Socket send(String request) throws IOException {
    var browser = new Socket(LOOPBACK, proxy.port());
    write(browser, request);
    return browser;
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private static String rest(Socket socket) throws IOException {
    socket.setSoTimeout(20_000);
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
  }
}
