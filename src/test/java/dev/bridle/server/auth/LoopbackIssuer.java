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
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** An issuer whose published keys a test can change, and that it can take down. */
@SuppressWarnings("JavaUtilDate") // The JOSE library takes no other.
final class LoopbackIssuer implements AutoCloseable {
  static final String AUDIENCE = "https://bridle.test/mcp";

  final AtomicInteger fetches = new AtomicInteger();
  volatile List<JWK> published = List.of();
  volatile boolean down;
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
    server.start();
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
