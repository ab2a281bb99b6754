package dev.bridle.browser.bidi;

import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions.Proxy;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A context's proxy, as Firefox reads it: whichever one server is named carries every scheme, and
 * {@code sslProxy} is a server that is itself reached over TLS.
 */
final class Proxies {
  private Proxies() {}

  /** {@code joined} for a session that was started with the preferences that the options need. */
  static ObjectNode forUserContext(@Nullable Proxy proxy, boolean joined) {
    ObjectNode parameters = Json.object();
    if (proxy == null || (proxy.isDeadEnd() && joined)) {
      return parameters;
    }
    if (proxy.isDeadEnd() || (proxy.sealed() && !proxy.bypass().isEmpty())) {
      throw Gap.SEALED_BYPASS.refusal();
    }
    URI server = URI.create(proxy.server());
    ObjectNode manual = parameters.putObject("proxy").put("proxyType", "manual");
    switch (server.getScheme()) {
      case "socks4" -> manual.put("socksProxy", address(server, 1080)).put("socksVersion", 4);
      case "socks5" -> manual.put("socksProxy", address(server, 1080)).put("socksVersion", 5);
      case "https" -> manual.put("sslProxy", address(server, 443));
      default -> manual.put("httpProxy", address(server, 80));
    }
    ArrayNode direct = manual.putArray("noProxy");
    proxy.bypass().forEach(host -> direct.add(host.startsWith("*.") ? host.substring(1) : host));
    return parameters;
  }

  private static String address(URI server, int usualPort) {
    return server.getHost() + ":" + (server.getPort() < 0 ? usualPort : server.getPort());
  }
}
