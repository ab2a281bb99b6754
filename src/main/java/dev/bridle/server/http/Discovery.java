package dev.bridle.server.http;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Refusal;
import dev.bridle.server.auth.Access;
import dev.bridle.server.auth.Issuer;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Tells a client how to authenticate: the challenge of RFC 6750, and the metadata of RFC 9728. */
record Discovery(Access access) {
  static final String METADATA = "/.well-known/oauth-protected-resource";

  /** MCP requires the document to name an issuer, so without one there is none. */
  ObjectNode metadata(Context http) {
    Issuer issuer = access.issuer();
    if (issuer == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "This server has no OAuth issuer.",
          "If it asks for credentials, send a token or key from its operator.");
    }
    ObjectNode document =
        Json.object().put("resource", base(http) + resource(http)).put("resource_name", "Bridle");
    document.putArray("authorization_servers").add(issuer.url());
    document.putArray("bearer_methods_supported").add("header");
    if (issuer.usesScopes() && !issuer.roles().isEmpty()) {
      issuer.roles().forEach(document.putArray("scopes_supported")::add);
    }
    return document;
  }

  /** The value of {@code WWW-Authenticate} for a refusal of credentials. */
  Optional<String> challenge(Context http, Refusal refusal) {
    if (refusal.status() != 401 && refusal.status() != 403) {
      return Optional.empty();
    }
    var challenge = new StringBuilder("Bearer realm=\"bridle\"");
    if (refusal.status() == 403) {
      challenge.append(", error=\"insufficient_scope\"");
    } else if (hasToken(http)) {
      challenge.append(", error=\"invalid_token\"");
    }
    Issuer issuer = access.issuer();
    if (issuer != null && Requests.isMcp(http)) {
      challenge.append(
          ", resource_metadata="
              + Json.quote(base(http) + METADATA + http.path().replaceFirst("/$", "")));
      if (issuer.usesScopes() && !issuer.roles().isEmpty()) {
        // Any one will do, and a client asks for all that are named.
        challenge.append(", scope=" + Json.quote(issuer.roles().getFirst()));
      }
    }
    return Optional.of(challenge.toString());
  }

  /** Credentials of another scheme count as none. Only outside MCP may a token have no scheme. */
  private static boolean hasToken(Context http) {
    String given = http.header("Authorization");
    return given != null
        && (given.matches("(?is)Bearer .+") || (!Requests.isMcp(http) && given.matches("\\S+")));
  }

  /** The path of the MCP endpoint that the document is asked for. */
  private static String resource(Context http) {
    String named = http.path().substring(METADATA.length()).replaceFirst("/$", "");
    return named.isEmpty() ? http.<String>attribute(Requests.PREFIX) + "/mcp" : named;
  }

  /** The origin guard has checked the host. What a proxy claims in other headers is not trusted. */
  private String base(Context http) {
    return access.publicBaseUrl() != null
        ? access.publicBaseUrl().toString()
        : "http://" + String.valueOf(http.header("Host")).toLowerCase(Locale.ROOT);
  }
}
