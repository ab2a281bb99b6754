package dev.bridle.server.auth;

import static dev.bridle.testing.Served.PING;
import static dev.bridle.testing.Served.bearer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.cli.Stores;
import dev.bridle.config.KeyPolicy;
import dev.bridle.config.Settings;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.Offer;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.testing.Served;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** Named keys and their limits, at the doors of a running server. */
class ApiKeysTest {
  private static final KeyPolicy FREE = new KeyPolicy(Map.of());

  @TempDir Path data;
  @AutoClose private Store store;
  @AutoClose private Served served;
  private final FixtureToolset toolset = new FixtureToolset();
  private volatile Instant now = Instant.now();
  private ApiKeys keys;

  @BeforeEach
  void openStore() {
    store = Stores.of(Served.settings(data, Map.of()));
    keys = new ApiKeys(store.records(), () -> now);
  }

  @Test
  void theFirstKeyClosesAnOpenServerAndOnlyRemovingTheLastOpensIt() {
    serve(null, Map.of());
    assertThat(status()).isEqualTo(200);

    String token = keys.add("ci", FREE);
    assertThat(List.of(status(), status(bearer("guess")), status(bearer(token))))
        .containsExactly(401, 401, 200);
    assertThat(status("X-Bridle-Local-Key", "local")).isEqualTo(200);
    assertThat(served.get("/openapi.json", bearer(token)).body()).contains("[{\"token\":[]}]");

    keys.revoke("ci");
    assertThat(served.post("/mcp", PING, bearer(token)).body()).contains("revoked");
    assertThat(status()).isEqualTo(401);

    keys.remove("ci");
    assertThat(List.of(status(), status(bearer(token)))).containsExactly(200, 401);
  }

  @Test
  void aServerBehindAProxyNeverOpens() {
    keys.add("ci", FREE);
    serve(null, Map.of("BRIDLE_PUBLIC_BASE_URL", "https://bridle.test"));
    keys.remove("ci");
    assertThat(status()).isEqualTo(401);
  }

  @Test
  void restTakesATokenOrKeyWithNoSchemeAndMcpDoesNot() {
    serve("sesame", Map.of());
    for (String token : List.of("sesame", keys.add("ci", FREE))) {
      assertThat(status("Authorization", token)).isEqualTo(200);
      assertThat(served.post("/mcp", PING, "Authorization", token).statusCode()).isEqualTo(401);
      assertThat(served.post("/mcp", PING, bearer(token)).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aKeyIsASubjectOfItsOwnWhateverItsName() throws Exception {
    serve("sesame", Map.of());
    String first = keys.add(Caller.OWNER, FREE);
    String subject = callerOf(first).subject();
    assertThat(subject).startsWith("key:owner.");
    assertThat(callerOf("sesame").subject()).isEqualTo(Caller.OWNER);

    String rotated = keys.rotate(Caller.OWNER);
    assertThat(status(bearer(first))).isEqualTo(401);
    assertThat(callerOf(rotated).subject()).isEqualTo(subject);

    keys.remove(Caller.OWNER);
    assertThat(callerOf(keys.add(Caller.OWNER, FREE)).subject()).isNotEqualTo(subject);
    assertThat(keys.isActive(subject)).isFalse();
  }

  @Test
  void oneKeysSecretDoesNotOpenAnother() {
    serve(null, Map.of());
    keys.add("admin", FREE);
    String forged = keys.add("guest", FREE).replace("guest", "admin");
    assertThat(status(bearer(forged))).isEqualTo(401);
  }

  @Test
  void theStoreNeverHoldsAToken() throws Exception {
    String token = keys.add("ci", FREE);
    var stored = new StringBuilder();
    try (var files = Files.walk(data)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        stored.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(stored)
        .contains(Digests.sha256(token))
        .doesNotContain(token.substring("bridle_ci_".length()));
  }

  @Test
  void aTokenExpiresAndRotatingRenewsIt() {
    serve(null, Map.of());
    String token = keys.add("ci", new KeyPolicy(Map.of("expires", "1h")));
    now = now.plus(Duration.ofMinutes(59));
    assertThat(status(bearer(token))).isEqualTo(200);
    now = now.plus(Duration.ofMinutes(1));
    assertThat(served.post("/v1/echo", "", bearer(token)).body()).contains("expired");
    assertThat(status(bearer(keys.rotate("ci")))).isEqualTo(200);
  }

  @Test
  void aTakenNameKeepsItsKey() {
    String token = keys.add("ci", FREE);
    assertThatThrownBy(() -> keys.add("ci", FREE)).hasMessageContaining("already");
    assertThat(keys.identify(token)).isPresent();
  }

  @Test
  void aRecordThatIsNotUnderstoodAdmitsNobody() {
    serve(null, Map.of());
    assertRefusedAfter(1, json -> json.without("rules"), "damaged");
    assertRefusedAfter(
        1, json -> json.set("rules", Json.object().put("no_fun", "true")), "does not know");
    assertRefusedAfter(2, json -> json, "newer Bridle");
    assertThat(toolset.hasCalls()).isFalse();
  }

  @Test
  void theGrantReachesTheToolset() throws Exception {
    serve(null, Map.of());
    String token = keys.add("ci", new KeyPolicy(Map.of("max_tabs", "2", "secrets", "none")));
    assertThat(callerOf(token).grant())
        .isEqualTo(Grant.ALL.with(new Grant.Limits(null, 2, null, null)).withSecrets(List.of()));
  }

  @Test
  void eachSubjectHasARateOfItsOwnWhichAKeyCanOnlyLower() {
    serve("sesame", Map.of("BRIDLE_LIMITS_RATE", "2"));
    String slow = keys.add("slow", new KeyPolicy(Map.of("max_rate", "1")));
    String fast = keys.add("fast", new KeyPolicy(Map.of("max_rate", "1000")));

    assertThat(List.of(slow, slow, fast, fast, fast, "sesame"))
        .map(token -> status(bearer(token)))
        .containsExactly(200, 429, 200, 200, 429, 200);
    var refused = served.post("/mcp", PING, bearer(slow));
    assertThat(refused.statusCode()).isEqualTo(429);
    assertThat(refused.body()).contains("LIMIT_EXCEEDED");
    assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow()).isBetween(1L, 60L);
    for (int i = 0; i < 3; i++) {
      assertThat(status("X-Bridle-Local-Key", "local")).isEqualTo(200);
    }
  }

  @Test
  void aBodyPastTheServersOrTheKeysLimitIsRefused() {
    serve("sesame", Map.of("BRIDLE_LIMITS_BODY", "2KB"));
    String small = keys.add("small", new KeyPolicy(Map.of("max_body", "1KB")));
    String large = keys.add("large", new KeyPolicy(Map.of("max_body", "1MB")));
    Map.of(small, 1000, large, 2000, "sesame", 2000)
        .forEach((token, most) -> {
          for (String path : List.of("/v1/echo", "/mcp")) {
            String fits = PING + " ".repeat(most - PING.length());
            assertThat(served.post(path, fits, bearer(token)).statusCode()).isEqualTo(200);
            var refused = served.post(path, fits + " ", bearer(token));
            assertThat(refused.statusCode()).isEqualTo(413);
            assertThat(refused.body()).contains(most + " bytes");
          }
        });
  }

  private void assertRefusedAfter(int version, UnaryOperator<ObjectNode> change, String cause) {
    String token = keys.add("ci", FREE);
    var format = new Format("key", version);
    Deadline deadline = Deadline.in(FixtureToolset.PATIENCE);
    var json = (ObjectNode) store.records().get(format, "ci", deadline).orElseThrow().value();
    store.records().put(format, "ci", change.apply(json), null, deadline);

    assertThat(served.post("/v1/echo", "", bearer(token)).body()).contains(cause);
    assertThat(status()).isNotEqualTo(200);
    keys.remove("ci");
  }

  private void serve(String token, Map<String, String> variables) {
    Settings settings = Served.settings(data, variables);
    var options = new HttpOptions("127.0.0.1", 0, token, List.of(), List.of(), "local");
    served = new Served(new Offer(toolset, options.with(Access.of(settings, keys))));
  }

  private int status(String... headers) {
    return served.post("/v1/echo", "", headers).statusCode();
  }

  private Caller callerOf(String token) throws InterruptedException {
    assertThat(status(bearer(token))).isEqualTo(200);
    return toolset.nextCall().caller();
  }
}
