package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.WireJson;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Session ids that carry their session, so that the server keeps nothing and any server with the
 * same secret understands them. An id is signed for one subject, and grants nothing by itself.
 */
final class SessionIds {
  private static final String ALGORITHM = "HmacSHA256";
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  private final String secret;

  SessionIds(String secret) {
    this.secret = secret;
  }

  String issue(Session session, String subject) {
    ObjectNode content =
        Json.object()
            .put("nonce", UUID.randomUUID().toString())
            .put("revision", session.revision().date())
            .put("client", session.clientName());
    session.capabilities().forEach(content.putArray("capabilities")::add);
    return signed(ENCODER.encodeToString(WireJson.write(content)), subject);
  }

  /** Empty unless the id was issued to this subject under the same secret. */
  Optional<Session> read(String id, String subject) {
    String payload = id.substring(0, Math.max(0, id.indexOf('.')));
    if (!MessageDigest.isEqual(signed(payload, subject).getBytes(UTF_8), id.getBytes(UTF_8))) {
      return Optional.empty();
    }
    JsonNode content;
    try {
      content = WireJson.read(Base64.getUrlDecoder().decode(payload));
    } catch (IllegalArgumentException | Failure _) {
      return Optional.empty();
    }
    return Revision.find(content.path("revision").stringValue(""))
        .map(revision ->
            new Session(
                revision,
                content.path("client").stringValue(""),
                content.path("capabilities").valueStream().map(n -> n.stringValue("")).toList()));
  }

  private String signed(String payload, String subject) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      // The secret is the owner's token, at which a signature would let others guess offline.
      String key = "bridle mcp session " + (subject.equals(Caller.OWNER) ? secret : "");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
      byte[] signature = mac.doFinal((payload + "." + subject).getBytes(UTF_8));
      return payload + "." + ENCODER.encodeToString(signature);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
    }
  }
}
