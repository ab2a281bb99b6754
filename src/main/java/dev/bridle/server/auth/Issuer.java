package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An OpenID Connect provider whose access tokens are accepted.
 *
 * @param roles a token must have one of these, unless there are none
 * @param keysTime how long its keys are used before they are fetched again
 */
public record Issuer(
    String url,
    String audience,
    URI keys,
    List<String> roles,
    String rolesClaim,
    Duration keysTime) {

  static Optional<Issuer> of(Settings settings) {
    List<String> missing =
        Stream.<Setting<?>>of(AuthKeys.ISSUER, AuthKeys.AUDIENCE, AuthKeys.JWKS_URI)
            .filter(setting -> settings.find(setting).isEmpty())
            .map(Setting::key)
            .toList();
    if (missing.size() == 3 && settings.get(AuthKeys.ROLES).isEmpty()) {
      return Optional.empty();
    }
    if (!missing.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "OIDC is set up in part: it lacks " + String.join(" and ", missing) + ".",
          "Set oidc.issuer, oidc.audience and oidc.jwks_uri together.");
    }
    return Optional.of(
        new Issuer(
            settings.get(AuthKeys.ISSUER).toString(),
            settings.get(AuthKeys.AUDIENCE),
            settings.get(AuthKeys.JWKS_URI),
            settings.get(AuthKeys.ROLES),
            settings.get(AuthKeys.ROLES_CLAIM),
            settings.get(AuthKeys.JWKS_TTL)));
  }

  /** Whether the roles are OAuth scopes, which a client can ask the issuer for. */
  public boolean usesScopes() {
    return rolesClaim.equals("scope") || rolesClaim.equals("scp");
  }
}
