package dev.bridle.server.auth;

import dev.bridle.base.Grant;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Exposure;
import dev.bridle.config.Settings;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Who is admitted besides the holder of the token, and how much each may send.
 *
 * @param mayBeOpen whether everyone is the owner for as long as there are no credentials at all
 * @param publicBaseUrl where clients reach the server, with no slash at its end
 * @param limits the server's own rate and body size
 */
public record Access(
    Credentials keys,
    @Nullable Issuer issuer,
    boolean mayBeOpen,
    @Nullable URI publicBaseUrl,
    Grant.Limits limits) {

  /** The token if there is one, or else everyone. */
  public static final Access PLAIN =
      new Access(Credentials.NONE, null, true, null, Grant.Limits.NONE);

  /** Throws {@code INVALID_ARGUMENT} for settings that do not fit together. */
  public static Access of(Settings settings, Credentials keys) {
    return new Access(
        keys,
        Issuer.of(settings).orElse(null),
        Exposure.mayBeOpen(settings),
        settings.find(AuthKeys.PUBLIC_BASE_URL).orElse(null),
        new Grant.Limits(
            null, null, settings.find(AuthKeys.RATE).orElse(null), settings.get(AuthKeys.BODY)));
  }
}
