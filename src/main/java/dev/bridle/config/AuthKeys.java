package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import java.net.URI;
import java.time.Duration;
import java.util.List;

/** Who may call over HTTP, and how much. */
public final class AuthKeys {
  static final Section SECTION = new Section();

  public static final Setting<URI> PUBLIC_BASE_URL =
      SECTION.declare(
          "public_base_url",
          WebTypes.BASE_URL,
          null,
          "Where clients reach the server through a proxy, such as https://bridle.example.com."
              + " It needs credentials or auth.open.");

  public static final Setting<URI> ISSUER =
      SECTION.declare(
          "oidc.issuer",
          WebTypes.URL,
          null,
          "Admits this issuer's JWTs to /mcp. Exactly as in their iss claim.");

  public static final Setting<String> AUDIENCE =
      SECTION.declare(
          "oidc.audience", WebTypes.TEXT, null, "What a JWT's aud claim must be, or hold.");

  public static final Setting<URI> JWKS_URI =
      SECTION.declare("oidc.jwks_uri", WebTypes.URL, null, "Where the issuer's public keys are.");

  public static final Setting<Duration> JWKS_TTL =
      SECTION.declare(
          "oidc.jwks_ttl",
          Types.duration(ofMillis(100), ofDays(1)),
          ofMinutes(5),
          "How long the issuer's keys are used before they are fetched again.");

  public static final Setting<List<String>> ROLES =
      SECTION.declare(
          "oidc.roles",
          WebTypes.exactList("roles"),
          List.of(),
          "A JWT must have one of these. Without it, any valid JWT is admitted.");

  public static final Setting<String> ROLES_CLAIM =
      SECTION.declare(
          "oidc.roles_claim",
          WebTypes.TEXT,
          "roles",
          "The claim that holds the roles. Dots descend, as in realm_access.roles.");

  public static final Setting<String> CLIENT_ID =
      SECTION.declare(
          "oidc.client_id",
          WebTypes.TEXT,
          null,
          "The public client as which the console signs in. It needs oidc.admin_roles.");

  public static final Setting<List<String>> ADMIN_ROLES =
      SECTION.declare(
          "oidc.admin_roles",
          WebTypes.exactList("roles"),
          List.of(),
          "Whoever has one of these may sign in to the console, as the server's owner.");

  public static final Setting<List<String>> SCOPES =
      SECTION.declare(
          "oidc.scopes",
          WebTypes.exactList("scopes"),
          List.of(),
          "What else the console asks the issuer for, such as offline_access or an API's own scope.");

  public static final Setting<Integer> RATE =
      SECTION.declare(
          "limits.rate",
          Types.integer(1, 1_000_000),
          null,
          "The most HTTP requests a minute from one caller.");

  public static final Setting<Integer> BODY =
      SECTION.declare(
          "limits.body", WebTypes.SIZE, WebTypes.LARGEST_SIZE, "The largest HTTP request body.");

  private AuthKeys() {}
}
