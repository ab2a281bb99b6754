package dev.bridle.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bridle.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An issuer whose published keys a test can change, and that it can take down. */
@SuppressWarnings("JavaUtilDate") // The JOSE library takes no other.
final class LoopbackIssuer implements AutoCloseable {
  static final String AUDIENCE = "https://bridle.test/mcp";

  final AtomicInteger fetches = new AtomicInteger();
  final AtomicInteger refreshes = new AtomicInteger();
  volatile List<JWK> published = List.of();
  volatile boolean down;

  /** Whether a code comes with the {@code iss} that the discovery document promises. */
  volatile boolean namesItself = true;

  /** What the token endpoint gives for a code. Whoever asks for one is signed in at once. */
  volatile String accessToken = "";

  private final Map<String, Map<String, String>> codes = new ConcurrentHashMap<>();
  private final HttpServer server;

  LoopbackIssuer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/Realm/keys",
        exchange -> {
          fetches.incrementAndGet();
          byte[] body = new JWKSet(published).toString().getBytes(UTF_8);
          exchange.sendResponseHeaders(down ? 502 : 200, body.length);
          try (exchange) {
            exchange.getResponseBody().write(body);
          }
        });
    server.createContext(
        "/Realm/.well-known/openid-configuration",
        exchange ->
            answer(
                exchange,
                200,
                Json.object()
                    .put("issuer", url())
                    .put("authorization_response_iss_parameter_supported", true)
                    .put("authorization_endpoint", url() + "/authorize")
                    .put("token_endpoint", url() + "/token")));
    server.createContext("/Realm/authorize", this::authorize);
    server.createContext("/Realm/token", this::redeem);
    server.start();
  }

  private void authorize(HttpExchange exchange) throws IOException {
    Map<String, String> asked = form(exchange.getRequestURI().getRawQuery());
    String code = UUID.randomUUID().toString();
    codes.put(code, asked);
    exchange
        .getResponseHeaders()
        .add(
            "Location",
            asked.get("redirect_uri")
                + "?code="
                + code
                + "&state="
                + asked.get("state")
                + (namesItself ? "&iss=" + url() : ""));
    answer(exchange, 302, Json.object());
  }

  /** A code is good once, with the verifier of its challenge. */
  private void redeem(HttpExchange exchange) throws IOException {
    Map<String, String> given = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    if (given.get("grant_type").equals("refresh_token")) {
      boolean known = given.get("refresh_token").equals("refresh-" + refreshes.getAndIncrement());
      answer(exchange, known ? 200 : 400, tokens());
      return;
    }
    Map<String, String> asked = codes.remove(given.get("code"));
    String challenge =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(HexFormat.of().parseHex(Digests.sha256(given.get("code_verifier"))));
    boolean good =
        asked != null
            && asked.get("response_type").equals("code")
            && given.get("grant_type").equals("authorization_code")
            && asked.get("code_challenge_method").equals("S256")
            && asked.get("code_challenge").equals(challenge)
            && Stream.of("client_id", "redirect_uri")
                .allMatch(name -> asked.get(name).equals(given.get(name)));
    if (!good) {
      answer(exchange, 400, Json.object().put("error", "invalid_grant"));
    } else if (List.of(asked.get("scope").split(" ")).contains("offline_access")) {
      answer(exchange, 200, tokens());
    } else {
      answer(exchange, 200, Json.object().put("access_token", accessToken));
    }
  }

  private JsonNode tokens() {
    return Json.object()
        .put("access_token", accessToken)
        .put("refresh_token", "refresh-" + refreshes.get());
  }

  private static Map<String, String> form(String encoded) {
    return Stream.of(encoded.split("&"))
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
  }

  private static void answer(HttpExchange exchange, int status, JsonNode json) throws IOException {
    byte[] body = Json.bytes(json);
    exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
    exchange.sendResponseHeaders(status, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/Realm";
  }

  JWTClaimsSet.Builder claims() {
    return new JWTClaimsSet.Builder()
        .issuer(url())
        .audience(AUDIENCE)
        .subject("ada")
        .expirationTime(in(600));
  }

  static Date in(int seconds) {
    return Date.from(Instant.now().plusSeconds(seconds));
  }

  static String sign(JWK key, JWSAlgorithm algorithm, JWTClaimsSet.Builder claims) {
    return sign(key, new JWSHeader.Builder(algorithm), claims);
  }

  static String sign(JWK key, JWSHeader.Builder header, JWTClaimsSet.Builder claims) {
    var jwt = new SignedJWT(header.keyID(key.getKeyID()).build(), claims.build());
    try {
      jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(key, jwt.getHeader().getAlgorithm()));
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
    return jwt.serialize();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
