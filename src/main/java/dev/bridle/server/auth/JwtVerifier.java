package dev.bridle.server.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Grant;
import dev.bridle.server.Refusal;
import java.lang.System.Logger.Level;
import java.net.MalformedURLException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Admits the access tokens of one issuer. The only class that loads the JOSE library. */
final class JwtVerifier implements Credentials {
  /** No shared secrets: a public key must never serve as one. */
  private static final Set<JWSAlgorithm> ALGORITHMS =
      Set.of(
          JWSAlgorithm.RS256,
          JWSAlgorithm.RS384,
          JWSAlgorithm.RS512,
          JWSAlgorithm.PS256,
          JWSAlgorithm.PS384,
          JWSAlgorithm.PS512,
          JWSAlgorithm.ES256,
          JWSAlgorithm.ES384,
          JWSAlgorithm.ES512);

  private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);
  private static final Duration LONGEST_OUTAGE = Duration.ofHours(1);

  /** Tokens with made-up key ids cause two fetches in this time at most. */
  private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(5);

  private static final int FETCH_MILLIS = 3000;
  private static final int MOST_KEY_BYTES = 512 * 1024;

  private final Issuer issuer;
  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private volatile boolean hasKeys;

  JwtVerifier(Issuer issuer) {
    this.issuer = issuer;
    long keysMillis = issuer.keysTime().toMillis();
    try {
      var retriever = new DefaultResourceRetriever(FETCH_MILLIS, FETCH_MILLIS, MOST_KEY_BYTES);
      var keys =
          JWKSourceBuilder.create(issuer.keys().toURL(), retriever)
              .cache(keysMillis, 3L * FETCH_MILLIS)
              .refreshAheadCache(false)
              .rateLimited(Math.min(BETWEEN_FETCHES.toMillis(), keysMillis / 2))
              .outageTolerant(
                  keysMillis + LONGEST_OUTAGE.toMillis(), _ -> warn("Using its earlier keys."))
              .healthReporting(report -> hasKeys = report.getException() == null)
              .build();
      processor.setJWSKeySelector(new JWSVerificationKeySelector<>(ALGORITHMS, keys));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("The setting admits only http and https", e);
    }
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    // The claims are checked here, where each fault can have its own words.
    processor.setJWTClaimsSetVerifier((_, _) -> {});
  }

  @Override
  public Optional<Identity> identify(String token) {
    return validClaims(token)
        .map(claims -> {
          requireRole(claims, issuer.roles());
          return Identity.from("oidc", name(claims.getSubject()), Grant.ALL);
        });
  }

  @Override
  public Optional<Identity> identifyAdmin(String token) {
    Issuer.Admins admins = issuer.admins();
    if (admins == null) {
      return Optional.empty();
    }
    return validClaims(token)
        .map(claims -> {
          // RFC 9068 names the client in client_id, many issuers in OpenID's azp, and Okta in cid.
          Object client =
              Stream.of("azp", "client_id", "cid")
                  .map(claims::getClaim)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse("");
          require(admins.client().equals(client), "was issued to another client than the console");
          requireRole(claims, admins.roles());
          return Identity.OWNER;
        });
  }

  private Optional<JWTClaimsSet> validClaims(String token) {
    if (token.chars().filter(c -> c == '.').count() != 2) {
      return Optional.empty();
    }
    JWTClaimsSet claims = signedClaims(token);
    String subject = claims.getSubject();
    Instant now = Instant.now();
    require(issuer.url().equals(claims.getIssuer()), "is from another issuer");
    require(claims.getAudience().contains(issuer.audience()), "is meant for another audience");
    require(claims.getExpirationTime() != null, "has no expiry");
    require(now.minus(CLOCK_SKEW).isBefore(claims.getExpirationTime().toInstant()), "has expired");
    require(
        claims.getNotBeforeTime() == null
            || now.plus(CLOCK_SKEW).isAfter(claims.getNotBeforeTime().toInstant()),
        "is not valid yet");
    require(subject != null && !subject.isEmpty(), "names no subject");
    return Optional.of(claims);
  }

  private void requireRole(JWTClaimsSet claims, List<String> wanted) {
    if (!wanted.isEmpty() && wanted.stream().noneMatch(roles(claims)::contains)) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "The token's claim " + issuer.rolesClaim() + " has none of the roles that are admitted.",
          "Ask for one of: " + String.join(", ", wanted) + ".");
    }
  }

  @Override
  public boolean exist() {
    return true;
  }

  private JWTClaimsSet signedClaims(String token) {
    try {
      return processor.process(SignedJWT.parse(token), null);
    } catch (KeySourceException e) {
      if (e instanceof RateLimitReachedException && hasKeys) {
        throw invalid("is not signed by a key of the issuer's");
      }
      if (!(e instanceof RateLimitReachedException)) {
        warn(String.valueOf(e.getMessage()));
      }
      throw new Refusal(
          503,
          ErrorCode.BLOCKED,
          "The token cannot be checked, because the issuer's keys cannot be fetched.",
          "Retry; if it lasts, check oidc.jwks_uri.",
          BETWEEN_FETCHES);
    } catch (BadJOSEException | JOSEException _) {
      throw invalid("is not an access token signed by a key of the issuer's");
    } catch (ParseException | RuntimeException _) {
      // The parser meets some malformed headers with an unchecked exception.
      throw invalid("is not a signed JWT");
    }
  }

  private Collection<?> roles(JWTClaimsSet claims) {
    return switch (claim(claims.getClaims(), issuer.rolesClaim())) {
      // RFC 9068 has them written as in SCIM, where each may be an object with a value.
      case Collection<?> list ->
          list.stream()
              .map(role -> role instanceof Map<?, ?> map ? map.get("value") : role)
              .toList();
      case String text -> issuer.usesScopes() ? List.of(text.split(" ", -1)) : List.of(text);
      case null, default -> List.of();
    };
  }

  /** Dots descend, but a name may hold dots too, as {@code https://example.com/roles} does. */
  private static @Nullable Object claim(Map<?, ?> claims, String path) {
    Object found = claims.get(path);
    for (int dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
      if (claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
        found = claim(inner, path.substring(dot + 1));
      }
    }
    return found;
  }

  /** Readable in a journal, short enough for a folder's name, and different for each issuer. */
  private String name(String subject) {
    String readable = subject.replaceAll("[^A-Za-z0-9@._-]", "_");
    return readable.substring(0, Math.min(readable.length(), 48))
        + "."
        + Digests.sha256(issuer.url() + "\n" + subject).substring(0, 32);
  }

  private void warn(String detail) {
    System.getLogger("dev.bridle.server")
        .log(Level.WARNING, "Could not fetch " + issuer.keys() + ". " + detail);
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw invalid(fault);
    }
  }

  private static Refusal invalid(String fault) {
    return Authenticator.refusal("The token " + fault + ".", "Get a new one from the issuer.");
  }
}
