package dev.bridle.cli;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Seal;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.FileKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.file.Links;
import dev.bridle.server.auth.Access;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.server.http.FileLinkRoutes;
import dev.bridle.server.http.Route;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Wires the links to files. The token signs them. A server without one makes a secret, and keeps it
 * in the store for its replicas and its successors.
 */
final class FileLinks {
  private static final Format SECRET = new Format("link-secret", 1);
  private static final Duration TIME_TO_FETCH = Duration.ofSeconds(5);

  private final Records records;
  private final Seal seal;
  private @Nullable String secret;

  private FileLinks(Records records, Seal seal, @Nullable String token) {
    this.records = records;
    this.seal = seal;
    this.secret = token;
  }

  static List<Route> routes(Settings settings, Access access, Records records, Cabinet cabinet) {
    String token = settings.find(Keys.AUTH_TOKEN).orElse(null);
    boolean mayBeOpen = access.mayBeOpen() && token == null && access.issuer() == null;
    return FileLinkRoutes.publish(
        cabinet,
        new Links(
            base(settings),
            settings.get(FileKeys.LINK_TTL),
            new FileLinks(records, EncryptionKeys.seal(settings), token)::secret,
            () -> mayBeOpen && !access.keys().exist(),
            InstantSource.system()),
        subject ->
            ApiKeys.isKey(subject)
                && !(access.keys() instanceof ApiKeys keys && keys.isActive(subject)));
  }

  /** The public address may be written with the route prefix or without. */
  private static String base(Settings settings) {
    URI url = settings.find(AuthKeys.PUBLIC_BASE_URL).orElse(URI.create(""));
    String prefix = settings.get(Keys.ROUTE_PREFIX);
    return url + (url.getRawPath().endsWith(prefix) ? "" : prefix);
  }

  private synchronized String secret() {
    Deadline deadline = Deadline.in(TIME_TO_FETCH);
    while (secret == null) {
      byte[] random = new byte[32];
      new SecureRandom().nextBytes(random);
      var made = Json.object().put("secret", HexFormat.of().formatHex(random));
      var _ =
          records.putIf(
              SECRET, "server", Records.ABSENT, seal.seal(made, SECRET.kind()), null, deadline);
      secret =
          records
              .get(SECRET, "server", deadline)
              .map(stored -> seal.open(stored.value(), SECRET.kind()).path("secret").asString())
              .orElse(null);
    }
    return secret;
  }
}
