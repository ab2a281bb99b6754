package dev.bridle.workspace.network;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.ContextOptions.Login;
import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.NetworkKeys;
import dev.bridle.config.Settings;
import dev.bridle.origin.Origin;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.Setbacks;
import dev.bridle.policy.network.proxy.Dialer;
import dev.bridle.policy.network.proxy.FilteringProxy;
import dev.bridle.policy.network.proxy.Lane;
import dev.bridle.policy.network.proxy.Network;
import dev.bridle.policy.network.proxy.Upstream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A server's ways of enforcing network rules. It opens no port until a browser has rules. */
public final class Routes implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final Settings settings;

  /** Firefox keeps one proxy login for a process, so local browsers differ by port instead. */
  private @Nullable Login localLogin;

  private @Nullable FilteringProxy advertised;

  public Routes(Settings settings) {
    this.settings = settings;
  }

  synchronized Route open(NetworkPolicy policy, @Nullable Upstream upstream, Setbacks setbacks) {
    var lane = new Lane(new Dialer(policy, upstream, Network.REAL), setbacks);
    if (settings.find(GridKeys.URL).isEmpty()) {
      return local(lane);
    }
    return settings
        .find(NetworkKeys.ADVERTISE_URL)
        .map(url -> advertised(url, lane))
        .orElseGet(() -> new Route(DirectOnly.proxyFor(policy, upstream != null), () -> {}));
  }

  @Override
  public synchronized void close() {
    if (advertised != null) {
      advertised.close();
    }
  }

  private Route local(Lane lane) {
    if (localLogin == null) {
      localLogin = newLogin();
    }
    FilteringProxy proxy = listen(LOOPBACK, 0, "Close some workspaces, and retry.");
    proxy.admit(localLogin.user(), localLogin.password(), lane);
    return new Route(sealed(LOOPBACK + ":" + proxy.port(), localLogin), proxy::close);
  }

  private Route advertised(Origin url, Lane lane) {
    if (advertised == null) {
      advertised =
          listen(
              settings.find(NetworkKeys.PROXY_HOST).orElse(settings.get(Keys.HOST)),
              settings.find(NetworkKeys.PROXY_PORT).orElse(url.port()),
              "Check proxy.host and proxy.port; each server needs a port of its own.");
    }
    FilteringProxy proxy = advertised;
    Login login = newLogin();
    proxy.admit(login.user(), login.password(), lane);
    return new Route(sealed(url.authority(), login), () -> proxy.dismiss(lane));
  }

  private static FilteringProxy listen(String host, int port, String nextStep) {
    try {
      return new FilteringProxy(new InetSocketAddress(host, port));
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "The proxy that enforces network rules cannot listen on %s:%d (%s), so no browser opens."
              .formatted(host, port, e.getMessage()),
          nextStep,
          e);
    }
  }

  private static Proxy sealed(String authority, Login login) {
    return new Proxy("http://" + authority, login, List.of(), true);
  }

  private static Login newLogin() {
    return new Login("bridle", UUID.randomUUID().toString(), null);
  }
}
