package dev.bridle.config;

import java.net.InetAddress;

/** The rule that a browser is never offered to the network by accident. */
public final class Exposure {
  private Exposure() {}

  /** Whether the server may do without credentials: only on loopback, unless told otherwise. */
  public static boolean mayBeOpen(Settings settings) {
    return settings.get(Keys.AUTH_OPEN)
        || (isLoopback(settings.get(Keys.HOST))
            && settings.find(AuthKeys.PUBLIC_BASE_URL).isEmpty());
  }

  /** Refuses to start a server that may not be open, and whose settings give no credentials. */
  public static void check(Settings settings) {
    if (mayBeOpen(settings)
        || settings.find(Keys.AUTH_TOKEN).isPresent()
        || settings.find(AuthKeys.ISSUER).isPresent()) {
      return;
    }
    Setting<?> cause = isLoopback(settings.get(Keys.HOST)) ? AuthKeys.PUBLIC_BASE_URL : Keys.HOST;
    throw new InvalidSetting(
        "%s is %s (from %s), so other machines could drive the browser, and there is no token."
            .formatted(
                cause.key(),
                settings.text(cause).orElseThrow(),
                settings.source(cause).orElse("the default")),
        "Set auth.token (BRIDLE_AUTH_TOKEN), make a key with \"bridle keys add\", or accept that"
            + " with --auth-open.");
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
