package dev.bridle.server.auth;

import static dev.bridle.testing.Served.bearer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import dev.bridle.toolset.admin.Person;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in to the console by OIDC. */
class ConsoleSignInTest {
  private static final String CLIENT = "bridle-console";

  @TempDir static Path data;
  private static LoopbackIssuer issuer;
  private static JWK key;
  private static Served served;

  @BeforeAll
  static void serve() throws JOSEException {
    issuer = new LoopbackIssuer();
    rotateKey();
    served = Served.with(data, variables("BRIDLE_OIDC_ADMIN_ROLES", "operator"));
  }

  @AfterAll
  static void stop() {
    served.close();
    issuer.close();
  }

  @Test
  void theAdminRoutesWantTheClientAndARoleAndTheTokenAlwaysWorks() {
    Eventually.passes(() ->
        assertThat(served.get("/admin/server", bearer(jwt(CLIENT, "operator"))).statusCode())
            .isEqualTo(200));
    assertThat(
            Stream.of(
                jwt(CLIENT, "operator"),
                jwt("another", "operator"),
                jwt(null, "operator"),
                jwt(CLIENT, "agent"),
                "sesame"))
        .map(token -> served.get("/admin/workspaces", bearer(token)).statusCode())
        .containsExactly(200, 401, 401, 403, 200);
    assertThat(served.get("/api/browser/browsers", bearer(jwt(CLIENT, "operator"))).statusCode())
        .isEqualTo(200);
    assertThat(served.get("/v1", bearer(jwt(CLIENT, "operator"))).statusCode()).isEqualTo(401);
  }

  @Test
  void aTokenWithoutAzpMayNameItsClientAsRfc9068OrOktaDoes() {
    Eventually.passes(() ->
        assertThat(
                Stream.of(
                    jwt(null, CLIENT, "operator"),
                    jwt(null, "another", "operator"),
                    jwt("another", CLIENT, "operator"),
                    oktas(CLIENT),
                    oktas("another")))
            .map(token -> served.get("/admin/server", bearer(token)).statusCode())
            .containsExactly(200, 401, 401, 200, 401));
  }

  @Test
  void aClientWithoutRolesStopsTheStart() {
    assertThatThrownBy(() -> Served.with(data, variables("BRIDLE_OIDC_ADMIN_ROLES", "")))
        .hasMessageContaining("both oidc.client_id and oidc.admin_roles");
  }

  @Test
  void aPersonSignsInWithACodeAndTheTokenStaysInMemory() throws JOSEException {
    try (var person = new Person(TestDriver.HEADLESS_SHELL)) {
      issuer.accessToken = jwt(CLIENT, "agent");
      person
          .opens(served.url("/dashboard/settings"))
          .does(
              """
              click target: button "Use single sign-on"
              expect text: "Ask for one of: operator"
              """)
          .audit("single-sign-on");
      issuer.accessToken = jwt(CLIENT, "operator");
      issuer.namesItself = false;
      person.does(
          """
          click target: button "Use single sign-on"
          expect text: did not come from
          """);
      issuer.namesItself = true;
      person.does(
          """
          click target: button "Use single sign-on"
          expect text: oidc.client_id
          """);
      assertThat(person.asks("location.href").asString())
          .isEqualTo(served.url("/dashboard/settings"));
      assertThat(
              person
                  .asks("sessionStorage.length + localStorage.length + document.cookie.length")
                  .asInt())
          .isZero();
      person
          .does(
              """
              click target: link "Workspaces"
              expect text: No workspaces yet
              """)
          .audit("workspaces-empty");

      // The issuer withdraws its key, so the token in the page is refused, as one that has expired
      // is.
      String first = issuer.accessToken;
      rotateKey();
      issuer.accessToken = jwt(CLIENT, "operator");
      Eventually.passes(() ->
          assertThat(Stream.of(first, issuer.accessToken))
              .map(token -> served.get("/admin/server", bearer(token)).statusCode())
              .containsExactly(401, 200));
      person.does("click target: link \"Secrets\"\nexpect text: No secrets");
      assertThat(issuer.refreshes).hasValue(1);

      person
          .opens(served.url("/?code=borrowed&state=other"))
          .does("expect text: did not begin in this tab");
    }
  }

  private static void rotateKey() throws JOSEException {
    key = new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate();
    issuer.published = List.of(key.toPublicJWK());
  }

  private static String jwt(String client, String role) {
    return jwt(client, null, role);
  }

  private static String jwt(String azp, String clientId, String role) {
    return LoopbackIssuer.sign(
        key,
        JWSAlgorithm.ES256,
        issuer
            .claims()
            .claim("azp", azp)
            .claim("client_id", clientId)
            .claim("roles", List.of(role)));
  }

  private static String oktas(String client) {
    var claims = issuer.claims().claim("cid", client).claim("roles", List.of("operator"));
    return LoopbackIssuer.sign(key, JWSAlgorithm.ES256, claims);
  }

  private static Map<String, String> variables(String name, String value) {
    return Map.of(
        "BRIDLE_AUTH_TOKEN",
        "sesame",
        "BRIDLE_OIDC_ISSUER",
        issuer.url(),
        "BRIDLE_OIDC_AUDIENCE",
        LoopbackIssuer.AUDIENCE,
        "BRIDLE_OIDC_JWKS_URI",
        issuer.url() + "/keys",
        "BRIDLE_OIDC_CLIENT_ID",
        CLIENT,
        "BRIDLE_OIDC_SCOPES",
        "offline_access",
        "BRIDLE_OIDC_JWKS_TTL",
        "200ms",
        name,
        value);
  }
}
