package dev.bridle.server.console;

import static dev.bridle.server.http.Route.Audience.PUBLIC;
import static io.javalin.http.HandlerType.GET;

import dev.bridle.base.Json;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.auth.Issuer;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Route;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells the console's page how it can sign in. */
public final class SignIn {
  private final Settings settings;

  public SignIn(Settings settings) {
    this.settings = settings;
  }

  /**
   * What the page must be able to fetch from: it finds the issuer's endpoints, and redeems its
   * code, by itself.
   */
  public List<String> reached() {
    return settings.find(AuthKeys.CLIENT_ID).isEmpty()
        ? List.of()
        : Stream.of(AuthKeys.ISSUER, AuthKeys.JWKS_URI)
            .flatMap(key -> settings.find(key).stream())
            .map(URI::toString)
            .toList();
  }

  public Route route() {
    return new Route(GET, "/admin/sign-in", PUBLIC, http -> Admitted.send(http, ways()));
  }

  private JsonNode ways() {
    ObjectNode ways = Json.object().put("token", settings.find(Keys.AUTH_TOKEN).isPresent());
    settings
        .find(AuthKeys.CLIENT_ID)
        .ifPresent(client -> {
          ways.putObject("oidc")
              .put("issuer", settings.get(AuthKeys.ISSUER).toString())
              .put("client_id", client)
              .put("audience", settings.get(AuthKeys.AUDIENCE))
              .put("scope", String.join(" ", scopes()));
        });
    return ways;
  }

  private Set<String> scopes() {
    Set<String> scopes = new LinkedHashSet<>(List.of("openid"));
    if (Issuer.of(settings).filter(Issuer::usesScopes).isPresent()) {
      scopes.addAll(settings.get(AuthKeys.ADMIN_ROLES));
    }
    scopes.addAll(settings.get(AuthKeys.SCOPES));
    return scopes;
  }
}
