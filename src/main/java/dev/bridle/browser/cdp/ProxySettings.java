package dev.bridle.browser.cdp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.ContextOptions;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** A context's proxy, as Chromium takes it when the context is made. */
final class ProxySettings {
  private ProxySettings() {}

  static void addTo(ObjectNode creation, ContextOptions.Proxy proxy) {
    if (proxy.login() != null && proxy.server().startsWith("socks")) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "Chrome cannot log in to a SOCKS proxy.",
          "Use an HTTP proxy, or one that needs no password.");
    }
    // Loopback is left out unless this says otherwise. Later rules win.
    List<String> bypass = new ArrayList<>(List.of("<-loopback>"));
    bypass.addAll(proxy.bypass());
    if (proxy.isDeadEnd()) {
      // A rule's scheme is matched to the letter.
      proxy.bypass().forEach(origin -> bypass.add(origin.replaceFirst("^http", "ws")));
    }
    creation.put("proxyServer", proxy.server()).put("proxyBypassList", String.join(";", bypass));
  }
}
