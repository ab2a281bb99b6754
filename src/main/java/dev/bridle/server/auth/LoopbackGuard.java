package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Admits only programs that call this machine by a loopback name. It takes the place of the {@link
 * OriginGuard} on a server that has no pages of its own, and is never behind a proxy.
 */
public final class LoopbackGuard {
  private static final Pattern LOCAL =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?");

  private LoopbackGuard() {}

  /**
   * Takes the values of {@code Host} and {@code Origin}.
   *
   * @throws Refusal with status 403
   */
  public static void check(@Nullable String host, @Nullable String origin) {
    if (host == null || !LOCAL.matcher(host).matches()) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "This server does not answer to the host " + Faults.quote(host == null ? "" : host) + ".",
          "Use localhost or 127.0.0.1.");
    }
    if (origin != null) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "A web page at " + Faults.quote(origin) + " may not use this server.",
          "Call it from a program, which sends no Origin header.");
    }
  }
}
