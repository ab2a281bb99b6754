package dev.bridle.server.auth;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.KeyPolicy;
import dev.bridle.server.Faults;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The named keys in a store. Nothing is cached, so what another process changes counts from the
 * next request on.
 */
public final class ApiKeys implements Credentials {
  private static final Format FORMAT = new Format("key", 1);
  private static final String PREFIX = "bridle_";
  private static final String NAME = "[a-z0-9][a-z0-9_-]{0,39}";
  private static final Pattern TOKEN = Pattern.compile(PREFIX + "(" + NAME + ")_[0-9a-f]{64}");
  private static final Pattern SUBJECT = Pattern.compile("key:(" + NAME + ")\\.([0-9a-f]+)");
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int PAGE = 500;

  private final Records records;
  private final InstantSource clock;

  public ApiKeys(Records records, InstantSource clock) {
    this.records = records;
    this.clock = clock;
  }

  /** Gives the token, which is stored nowhere. */
  public String add(String name, KeyPolicy policy) {
    if (!name.matches(NAME)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "That is not a name for a key.",
          "Use 1 to 40 letters, digits, dashes and underscores, starting with a letter or digit.");
    }
    String token = newToken(name);
    var key = new ApiKey(name, random(8), Digests.sha256(token), now(), false, policy);
    if (records.putIf(FORMAT, name, Records.ABSENT, key.toJson(), null, deadline()).isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "There is a key named " + name + " already.",
          "Choose another name, or give it a new token with: bridle keys rotate " + name);
    }
    return token;
  }

  /** Gives the key a new token in place of its old one, even if that was revoked or has expired. */
  public String rotate(String name) {
    String token = newToken(name);
    change(
        name, key -> new ApiKey(name, key.id(), Digests.sha256(token), now(), false, key.policy()));
    return token;
  }

  /** The record stays, so revoking the last key does not open the server. */
  public void revoke(String name) {
    change(name, key -> new ApiKey(name, key.id(), key.digest(), key.issued(), true, key.policy()));
  }

  public void remove(String name) {
    if (!records.delete(FORMAT, name, deadline())) {
      throw unknown(name);
    }
  }

  /** In the order of their names. */
  public List<ApiKey> list() {
    return records
        .scan(FORMAT, "", PAGE, ApiKeys::deadline)
        .map(stored -> ApiKey.from(stored.key(), stored.value()))
        .toList();
  }

  @Override
  public boolean exist() {
    return !records.list(FORMAT, "", null, 1, deadline()).isEmpty();
  }

  /** A token in the form of a key is never passed on: an open server would make it the owner. */
  @Override
  public Optional<Identity> identify(String token) {
    Matcher parts = TOKEN.matcher(token);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String digest = Digests.sha256(token);
    ApiKey key =
        find(parts.group(1))
            .filter(stored -> Digests.same(digest, stored.digest()))
            .orElseThrow(() -> refusal("This server has no such key."));
    return switch (key.state(clock.instant())) {
      case ACTIVE -> Optional.of(key.identity());
      case REVOKED -> throw refusal("This key was revoked.");
      case EXPIRED -> throw refusal("This key has expired.");
    };
  }

  /** Whether the subject is that of a key, present or past. */
  public static boolean isKey(String subject) {
    return SUBJECT.matcher(subject).matches();
  }

  /** Whether the subject is that of a key whose token is good. */
  public boolean isActive(String subject) {
    Matcher parts = SUBJECT.matcher(subject);
    return parts.matches()
        && find(parts.group(1))
            .filter(key -> key.id().equals(parts.group(2)))
            .filter(key -> key.state(clock.instant()) == ApiKey.State.ACTIVE)
            .isPresent();
  }

  private Optional<ApiKey> find(String name) {
    return records.get(FORMAT, name, deadline()).map(stored -> ApiKey.from(name, stored.value()));
  }

  private void change(String name, UnaryOperator<ApiKey> change) {
    Deadline deadline = deadline();
    while (true) {
      Records.Stored was = records.get(FORMAT, name, deadline).orElseThrow(() -> unknown(name));
      ApiKey changed = change.apply(ApiKey.from(name, was.value()));
      if (records
          .putIf(FORMAT, name, was.revision(), changed.toJson(), null, deadline)
          .isPresent()) {
        return;
      }
    }
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  private static String newToken(String name) {
    return PREFIX + name + "_" + random(32);
  }

  private static String random(int length) {
    byte[] bytes = new byte[length];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private static Deadline deadline() {
    return Deadline.in(PATIENCE);
  }

  /** What was given for a name may be a token. */
  private static Failure unknown(String name) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no key " + (name.matches(NAME) ? Faults.quote(name) : "of that name") + ".",
        "For their names, see: bridle keys list");
  }

  private static Failure refusal(String cause) {
    return Authenticator.refusal(cause, "Ask the server's operator for a new one.");
  }
}
