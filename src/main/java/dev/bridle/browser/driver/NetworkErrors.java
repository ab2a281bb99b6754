package dev.bridle.browser.driver;

import java.util.Map;

/** Firefox's names for what goes wrong with a request, as callers know them from Chromium. */
public final class NetworkErrors {
  public static final String ABORTED = "NS_BINDING_ABORTED";

  /** An error goes by two names: that of the request, and that of its error page. */
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry("NS_ERROR_CONNECTION_REFUSED", "CONNECTION_REFUSED"),
          Map.entry("connectionFailure", "CONNECTION_REFUSED"),
          Map.entry("NS_ERROR_REDIRECT_LOOP", "TOO_MANY_REDIRECTS"),
          Map.entry("redirectLoop", "TOO_MANY_REDIRECTS"),
          Map.entry("NS_ERROR_UNKNOWN_HOST", "NAME_NOT_RESOLVED"),
          Map.entry("dnsNotFound", "NAME_NOT_RESOLVED"),
          Map.entry("NS_ERROR_NET_TIMEOUT", "TIMED_OUT"),
          Map.entry("netTimeout", "TIMED_OUT"),
          Map.entry("NS_ERROR_NET_RESET", "CONNECTION_RESET"),
          Map.entry("netReset", "CONNECTION_RESET"),
          Map.entry("NS_ERROR_PROXY_CONNECTION_REFUSED", "PROXY_CONNECTION_FAILED"),
          Map.entry("proxyConnectFailure", "PROXY_CONNECTION_FAILED"),
          Map.entry("NS_ERROR_PORT_ACCESS_NOT_ALLOWED", "UNSAFE_PORT"),
          Map.entry("deniedPortAccess", "UNSAFE_PORT"),
          Map.entry(ABORTED, "ABORTED"));

  private NetworkErrors() {}

  public static String name(String error) {
    String bare = error.substring(error.lastIndexOf(": ") < 0 ? 0 : error.lastIndexOf(": ") + 2);
    return NAMES.containsKey(bare) ? "net::ERR_" + NAMES.get(bare) : bare;
  }
}
