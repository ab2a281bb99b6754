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
import org.jspecify.annotations.Nullable;

/**
 * An OpenID Connect provider whose access tokens are accepted.
 *
 * @param roles a token must have one of these, unless there are none
 * @param keysTime how long its keys are used before they are fetched again
 * @param admins null if it admits nobody to the console
 */
public record Issuer(
    String url,
    String audience,
    URI keys,
    List<String> roles,
    String rolesClaim,
    Duration keysTime,
    @Nullable Admins admins) {
  /**
   * Who is the owner in the console: a token must be issued to this client, and have one of the
   * roles.
   */
  public record Admins(String client, List<String> roles) {}

  public static Optional<Issuer> of(Settings settings) {
    List<String> missing =
        Stream.<Setting<?>>of(AuthKeys.ISSUER, AuthKeys.AUDIENCE, AuthKeys.JWKS_URI)
            .filter(setting -> settings.find(setting).isEmpty())
            .map(Setting::key)
            .toList();
    Admins admins = admins(settings);
    if (missing.size() == 3 && admins == null && settings.get(AuthKeys.ROLES).isEmpty()) {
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
            settings.get(AuthKeys.JWKS_TTL),
            admins));
  }

  private static @Nullable Admins admins(Settings settings) {
    Optional<String> client = settings.find(AuthKeys.CLIENT_ID);
    List<String> roles = settings.get(AuthKeys.ADMIN_ROLES);
    if (client.isPresent() == roles.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "Signing in to the console by OIDC is set up in part.",
          "Set both oidc.client_id and oidc.admin_roles, or neither.");
    }
    return client.map(id -> new Admins(id, roles)).orElse(null);
  }

  /** Whether the roles are OAuth scopes, which a client can ask the issuer for. */
  public boolean usesScopes() {
    return rolesClaim.equals("scope") || rolesClaim.equals("scp");
  }
}
