package dev.bridle.server.auth;

import static com.nimbusds.jose.JWSAlgorithm.ES256;
import static com.nimbusds.jose.JWSAlgorithm.HS256;
import static com.nimbusds.jose.JWSAlgorithm.PS256;
import static com.nimbusds.jose.JWSAlgorithm.RS256;
import static dev.bridle.server.auth.LoopbackIssuer.AUDIENCE;
import static dev.bridle.server.auth.LoopbackIssuer.in;
import static dev.bridle.server.auth.LoopbackIssuer.sign;
import static dev.bridle.testing.Served.PING;
import static dev.bridle.testing.Served.bearer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.Offer;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OidcTest {
  private static final String METADATA = "/.well-known/oauth-protected-resource";
  private static RSAKey rsa;
  private static ECKey ec;

  @TempDir Path data;
  @AutoClose private final LoopbackIssuer issuer = new LoopbackIssuer();
  @AutoClose private Served served;
  private final FixtureToolset toolset = new FixtureToolset();

  @BeforeAll
  static void makeKeys() throws JOSEException {
    rsa = new RSAKeyGenerator(2048).keyID("rsa").generate();
    ec = newKey("ec");
  }

  @Test
  void admitsAGoodTokenToMcpAlone() {
    serve(Map.of());
    var accessToken = new JWSHeader.Builder(RS256).type(new JOSEObjectType("at+jwt"));
    assertThat(
            List.of(
                sign(rsa, accessToken, issuer.claims()),
                sign(rsa, PS256, issuer.claims()),
                token(issuer.claims().audience(List.of("other", AUDIENCE))),
                "sesame"))
        .map(this::status)
        .containsOnly(200);
    assertThat(issuer.fetches).hasValue(1);
    var rest = served.post("/v1/echo", "", bearer(token(issuer.claims())));
    assertThat(rest.statusCode()).isEqualTo(401);
    assertThat(rest.body()).contains("/mcp only");
  }

  @Test
  void refusesEveryFaultOfAToken() throws JOSEException {
    serve(Map.of());
    String[] good = token(issuer.claims()).split("\\.", -1);
    String otherClaims = token(issuer.claims().subject("eve")).split("\\.", -1)[1];
    var publicKeyAsSecret = new OctetSequenceKey.Builder(rsa.toPublicKey().getEncoded());
    ECKey own = newKey("ec");
    Map<String, String> faults = new HashMap<>();
    faults.put(token(issuer.claims().issuer(issuer.url() + "/")), "another issuer");
    faults.put(token(issuer.claims().audience("other")), "another audience");
    faults.put(token(issuer.claims().claim("aud", null)), "another audience");
    faults.put(token(issuer.claims().expirationTime(in(-10))), "has expired");
    faults.put(token(issuer.claims().expirationTime(null)), "no expiry");
    faults.put(token(issuer.claims().notBeforeTime(in(300))), "not valid yet");
    faults.put(token(issuer.claims().subject(null)), "no subject");
    faults.put(good[0] + "." + otherClaims + "." + good[2], "signed by");
    faults.put(sign(own, ES256, issuer.claims()), "signed by");
    faults.put(
        sign(own, new JWSHeader.Builder(ES256).jwk(own.toPublicJWK()), issuer.claims()),
        "signed by");
    faults.put(sign(publicKeyAsSecret.keyID("rsa").build(), HS256, issuer.claims()), "signed by");
    faults.put(
        sign(
            ec,
            new JWSHeader.Builder(ES256).type(new JOSEObjectType("logout+jwt")),
            issuer.claims()),
        "not an access token");
    faults.put(new PlainJWT(issuer.claims().build()).serialize(), "not a signed JWT");
    faults.put(Base64URL.encode("null") + "." + good[1] + "." + good[2], "not a signed JWT");
    faults.put("a.b.c", "not a signed JWT");

    faults.forEach((token, cause) -> {
      var reply = served.post("/mcp", PING, bearer(token));
      assertThat(reply.statusCode()).as(cause).isEqualTo(401);
      assertThat(reply.body()).contains(cause).doesNotContain(token);
      assertThat(reply.headers().firstValue("WWW-Authenticate").orElseThrow())
          .contains("error=\"invalid_token\"");
    });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          roles                | {"roles":["x","Browse"]}                  | 200
          roles                | {"roles":[{"value":"Admin"},{}]}          | 200
          roles                | {"roles":[{"display":"Admin"}]}           | 403
          roles                | {"roles":"Admin"}                         | 200
          roles                | {"roles":["browse"]}                      | 403
          roles                | {"roles":"No Admin"}                      | 403
          roles                | {"roles":{"Admin":true}}                  | 403
          roles                | {"groups":["Admin"]}                      | 403
          realm_access.roles   | {"realm_access":{"roles":["Admin"]}}      | 200
          realm_access.roles   | {"realm_access":["Admin"]}                | 403
          https://a.test/roles | {"https://a.test/roles":["Admin"]}        | 200
          apps.a.test.roles    | {"apps":{"a.test":{"roles":["Admin"]}}}   | 200
          scope                | {"scope":"openid Browse"}                 | 200
          """)
  void needsOneOfTheRoles(String claim, String held, int status) throws Exception {
    serve(Map.of("BRIDLE_OIDC_ROLES", "Browse, Admin", "BRIDLE_OIDC_ROLES_CLAIM", claim));
    JWTClaimsSet.Builder claims = issuer.claims();
    JWTClaimsSet.parse(held).getClaims().forEach(claims::claim);

    var reply = served.post("/mcp", PING, bearer(token(claims)));

    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.headers().firstValue("WWW-Authenticate").orElse(""))
        .matches(status == 200 ? "" : ".*error=\"insufficient_scope\", resource_metadata=.*");
  }

  @Test
  void noTwoSubjectsAreTheSameAndNoneIsTheOwner() throws Exception {
    serve(Map.of());
    List<String> names =
        List.of("owner", "Owner", "key:ci.00", "a|b", "a/b", "x".repeat(255), "x".repeat(254));
    List<String> subjects = new ArrayList<>();
    for (String name : names) {
      String token = token(issuer.claims().subject(name));
      served.post("/mcp", Served.toolCall("echo", Json.object()), bearer(token));
      subjects.add(toolset.nextCall().caller().subject());
    }
    assertThat(subjects)
        .doesNotHaveDuplicates()
        .allMatch(subject -> subject.matches("oidc:[A-Za-z0-9@._-]{1,100}"));
  }

  @Test
  void takesUpANewKeyAtOnceButDoesNotFetchForEveryUnknownOne() throws JOSEException {
    serve(Map.of());
    assertThat(status(token(issuer.claims()))).isEqualTo(200);
    ECKey next = newKey("next");
    issuer.published = List.of(next);
    assertThat(status(sign(next, ES256, issuer.claims()))).isEqualTo(200);

    String withdrawn = token(issuer.claims());
    for (int i = 0; i < 30; i++) {
      assertThat(status(withdrawn)).isEqualTo(401);
    }
    assertThat(issuer.fetches).hasValueLessThan(15);
  }

  @Test
  void outlastsAnOutageAndThenDropsAWithdrawnKey() {
    serve(Map.of("BRIDLE_OIDC_JWKS_TTL", "100ms"));
    String token = token(issuer.claims());
    issuer.down = true;
    var cold = served.post("/mcp", PING, bearer(token));
    assertThat(cold.statusCode()).isEqualTo(503);
    assertThat(cold.headers().firstValue("Retry-After")).isPresent();
    assertThat(status("sesame")).isEqualTo(200);

    issuer.down = false;
    assertThat(Eventually.holds(() -> status(token) == 200)).isTrue();
    issuer.down = true;
    int before = issuer.fetches.get();
    while (issuer.fetches.get() < before + 2) {
      assertThat(status(token)).isEqualTo(200);
    }

    issuer.published = List.of(rsa);
    issuer.down = false;
    assertThat(Eventually.holds(() -> status(token) == 401)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"''", "https://Bridle.test/tools/"})
  void theChallengeLeadsToTheMetadata(String base) {
    serve(
        Map.of(
            "BRIDLE_PUBLIC_BASE_URL", base,
            "BRIDLE_OIDC_ROLES", "browse",
            "BRIDLE_OIDC_ROLES_CLAIM", "scope"));
    String root = base.isEmpty() ? served.url("") : "https://Bridle.test/tools";

    assertThat(
            served
                .post("/mcp", PING, "X-Forwarded-Host", "elsewhere.test")
                .headers()
                .firstValue("WWW-Authenticate"))
        .hasValue(
            "Bearer realm=\"bridle\", resource_metadata=\"%s/mcp\", scope=\"browse\""
                .formatted(root + METADATA));
    for (String path : List.of(METADATA, METADATA + "/mcp")) {
      assertThat(Json.parse(served.get(path).body()))
          .isEqualTo(
              Json.parse(
                  """
                  {"resource":"%s/mcp","resource_name":"Bridle","authorization_servers":["%s"],
                   "bearer_methods_supported":["header"],"scopes_supported":["browse"]}\
                  """
                      .formatted(root, issuer.url())));
    }
  }

  @Test
  void anIssuerAloneClosesTheServerAndHalfOfOneStopsIt() {
    issuer.published = List.of(ec);
    try (var alone = Served.with(data, variables())) {
      assertThat(alone.post("/mcp", PING).statusCode()).isEqualTo(401);
      assertThat(alone.get("/v1").statusCode()).isEqualTo(401);
      assertThat(alone.post("/mcp", PING, bearer(token(issuer.claims()))).statusCode())
          .isEqualTo(200);
    }
    assertThatThrownBy(() -> Served.with(data, Map.of("BRIDLE_OIDC_ISSUER", issuer.url())))
        .hasMessageContaining("lacks oidc.audience and oidc.jwks_uri");
  }

  private void serve(Map<String, String> more) {
    issuer.published = List.of(rsa, ec);
    Map<String, String> variables = variables();
    variables.putAll(more);
    var options = new HttpOptions("127.0.0.1", 0, "sesame", List.of(), List.of(), null);
    Access access = Access.of(Served.settings(data, variables), Credentials.NONE);
    served = new Served(new Offer(toolset, options.with(access)));
  }

  private Map<String, String> variables() {
    return new HashMap<>(
        Map.of(
            "BRIDLE_OIDC_ISSUER",
            issuer.url(),
            "BRIDLE_OIDC_AUDIENCE",
            AUDIENCE,
            "BRIDLE_OIDC_JWKS_URI",
            issuer.url() + "/keys"));
  }

  private static String token(JWTClaimsSet.Builder claims) {
    return sign(ec, ES256, claims);
  }

  private int status(String token) {
    return served.post("/mcp", PING, bearer(token)).statusCode();
  }

  private static ECKey newKey(String id) throws JOSEException {
    return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
  }
}
