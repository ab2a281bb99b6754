package dev.bridle.workspace.network;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.ContextOptions.Login;
import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.proxy.Upstream;

/** Turns the proxy that a browser would have had into the one that ours passes requests to. */
final class Upstreams {
  private Upstreams() {}

  /** {@code trusted} if the operator chose it. Any other must be allowed as a site must. */
  static Upstream of(Proxy proxy, boolean trusted, NetworkPolicy policy) {
    String[] parts = proxy.server().split("://", 2);
    Origin server =
        Origin.at(parts[0].equals("https"), parts[1])
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.INVALID_ARGUMENT,
                    "The proxy's host is not a name or an address.",
                    "Check its server."));
    if (!trusted) {
      policy
          .refusal(server)
          .ifPresent(refusal -> {
            throw new Failure(
                ErrorCode.BLOCKED,
                "The network policy blocks the proxy %s: %s.".formatted(server, refusal.why()),
                "Take the option proxy back, or choose one that is allowed.");
          });
    }
    Login login = proxy.login();
    return new Upstream(
        server,
        parts[0].startsWith("socks"),
        login == null ? null : login.user(),
        login == null ? "" : login.password(),
        proxy.bypass().stream().map(Upstreams::bypassed).toList(),
        trusted);
  }

  private static OriginPattern bypassed(String entry) {
    try {
      return OriginPattern.parse(entry.startsWith(".") ? "*" + entry : entry);
    } catch (Failure e) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "With network rules, a proxy's bypass list is read as origins.",
          e.message(),
          e);
    }
  }
}
