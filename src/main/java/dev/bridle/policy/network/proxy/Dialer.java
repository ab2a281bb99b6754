package dev.bridle.policy.network.proxy;

import dev.bridle.origin.Host;
import dev.bridle.origin.Origin;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.Setback;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The one place where the proxy connects. A name is resolved once, and the addresses that were
 * judged are the ones that are dialled, so a second answer from a resolver has nothing to change.
 */
public record Dialer(NetworkPolicy policy, @Nullable Upstream upstream, Network network) {
  private static final int GREETING_MS = 30_000;

  /** {@code proxy} is the one at the other end, if that is not the origin itself. */
  record Line(Socket socket, @Nullable Upstream proxy) {}

  /** {@code raw} if what will be sent is not one plain HTTP request. */
  Line dial(Origin origin, boolean raw) throws Stopped {
    stopAt(policy.refusal(origin));
    if (upstream == null || !upstream.carries(origin)) {
      return new Line(connect(origin, addresses(origin, policy)), null);
    }
    // Given the name, the upstream proxy would resolve it again.
    Host host =
        policy.judgesAddresses() ? Host.of(addresses(origin, policy).getFirst()) : origin.host();
    Socket plain = reach(upstream, origin);
    try {
      plain.setSoTimeout(GREETING_MS);
      Socket socket = upstream.greet(plain);
      boolean tunnels = raw || upstream.socks() || !host.equals(origin.host());
      if (tunnels) {
        upstream.tunnel(socket, origin, host);
      }
      socket.setSoTimeout(0);
      return new Line(socket, tunnels ? null : upstream);
    } catch (IOException e) {
      Sockets.close(plain);
      throw switch (e) {
        case Stopped stopped -> stopped;
        case SSLException _ -> new Stopped(origin, "TLS with the upstream proxy failed");
        default -> new Stopped(origin, "the upstream proxy broke off");
      };
    }
  }

  private Socket reach(Upstream proxy, Origin origin) throws Stopped {
    NetworkPolicy rules = proxy.trusted() ? NetworkPolicy.OPEN : policy;
    try {
      stopAt(rules.refusal(proxy.server()));
      return connect(proxy.server(), addresses(proxy.server(), rules));
    } catch (Stopped e) {
      String why = "the upstream proxy is out of reach, as " + e.setback().why();
      throw new Stopped(new Setback(origin, e.setback().blocked(), why));
    }
  }

  /** One bad address among good ones refuses the name. */
  private List<InetAddress> addresses(Origin origin, NetworkPolicy rules) throws Stopped {
    List<InetAddress> addresses;
    try {
      addresses = resolve(origin.host());
    } catch (UnknownHostException _) {
      stopAt(rules.refusalOfUnresolved(origin));
      throw new Stopped(origin, "its name does not resolve");
    }
    for (InetAddress address : addresses) {
      stopAt(rules.refusal(origin, address));
    }
    return addresses;
  }

  private List<InetAddress> resolve(Host host) throws UnknownHostException {
    if (host.address() != null) {
      // The system takes "any address" for this machine, and a rule must see that.
      return host.address().isAnyLocalAddress() ? loopback() : List.of(host.address());
    }
    // Browsers answer for these names themselves.
    return host.isWithin("localhost") ? loopback() : network.resolve(host.name());
  }

  private static List<InetAddress> loopback() {
    return List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"));
  }

  private Socket connect(Origin origin, List<InetAddress> addresses) throws Stopped {
    IOException first = null;
    for (InetAddress address : addresses) {
      try {
        return network.connect(address, origin.port());
      } catch (IOException e) {
        first = first == null ? e : first;
      }
    }
    throw new Stopped(
        origin,
        first instanceof ConnectException
            ? "it refused the connection"
            : first instanceof SocketTimeoutException
                ? "it did not answer in time"
                : "there is no route to it");
  }

  private static void stopAt(Optional<Setback> refusal) throws Stopped {
    if (refusal.isPresent()) {
      throw new Stopped(refusal.get());
    }
  }
}
