package dev.bridle.config;

import java.net.InetAddress;

/** The rule that a browser is never offered to the network by accident. */
public final class Exposure {
  private Exposure() {}

  /** Refuses to listen beyond loopback with no token, unless {@code auth.open} says to. */
  public static void check(Settings settings) {
    String host = settings.get(Keys.HOST);
    if (isLoopback(host)
        || settings.find(Keys.AUTH_TOKEN).isPresent()
        || settings.get(Keys.AUTH_OPEN)) {
      return;
    }
    throw new InvalidSetting(
        "host is %s (from %s), so other machines could drive the browser, and there is no token."
            .formatted(host, settings.source(Keys.HOST).orElse("the default")),
        "Set auth.token (BRIDLE_AUTH_TOKEN), or accept that with --auth-open.");
  }

  /** No name is looked up: one that points at loopback now may point elsewhere a moment later. */
  private static boolean isLoopback(String host) {
    try {
      return host.equals("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
