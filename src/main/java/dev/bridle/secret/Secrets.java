package dev.bridle.secret;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.secret.Secret.Source;
import dev.bridle.text.Concealed;
import dev.bridle.text.Edit;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/**
 * A server's secrets. While it is open, every value is {@link Concealed}, whether or not it was
 * typed here: another server, or this one before a restart, may have typed it. Thread-safe.
 */
public final class Secrets implements AutoCloseable {
  /** How stale the masked values may be. One that is about to be typed is always read anew. */
  private static final Duration FRESHNESS = Duration.ofSeconds(1);

  /** Sites take a code for a little longer than its period. */
  private static final Duration CODE_TIME = Duration.ofMinutes(5);

  private static final int MOST_RETIRED = 256;

  public static final String LAYOUT =
      "A directory in secrets.dirs holds a folder for each secret, with a file for each key.";

  /** One key of one secret. */
  public record Key(Secret secret, String name) {
    @Override
    public String toString() {
      return secret.name() + "." + name;
    }
  }

  private final Declarations declarations;
  private final Map<String, String> environment;
  private Concealed.Registration registration = () -> {};

  /** Values that have been replaced may still stand in a page. */
  private final SequencedSet<String> retired = new LinkedHashSet<>();

  private final Map<String, Deadline> codes = new HashMap<>();
  private Set<String> current = Set.of();
  private Set<String> masked = Set.of();
  private Redactor redactor = new Redactor(masked);
  private Deadline fresh = Deadline.in(Duration.ZERO);

  private Secrets(List<Path> directories, String entries, Map<String, String> environment) {
    this.declarations = new Declarations(directories, entries);
    this.environment = environment;
  }

  /** {@code entries} is the setting {@code secrets.entries}. Reads nothing yet. */
  public static Secrets concealed(
      List<Path> directories, String entries, Map<String, String> environment) {
    var secrets = new Secrets(directories, entries, environment);
    secrets.registration = Concealed.register(secrets::find);
    return secrets;
  }

  public static Secrets none() {
    return new Secrets(List.of(), "{}", Map.of());
  }

  /** Those that the grant leaves in, as they are declared now. From now on all are masked. */
  public List<Secret> list(Grant grant) {
    synchronized (this) {
      fresh = Deadline.in(Duration.ZERO);
    }
    return declarations.read().values().stream()
        .filter(secret -> grant.permitsSecret(secret.name()))
        .toList();
  }

  /** Finds {@code name.key}. Either part may hold dots. */
  public Key key(String reference, Grant grant) {
    List<Key> all =
        list(grant).stream()
            .flatMap(secret -> secret.keys().keySet().stream().map(key -> new Key(secret, key)))
            .toList();
    List<Key> found = all.stream().filter(key -> key.toString().equals(reference.strip())).toList();
    if (found.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Texts.quote(reference) + " names keys of two secrets.",
          "Have one of them renamed.");
    }
    if (found.isEmpty()) {
      List<String> known = all.stream().limit(20).map(Key::toString).toList();
      // What was given is not repeated: it may be a password, put in the wrong argument.
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no such secret.",
          known.isEmpty()
              ? "None is on offer. " + LAYOUT
              : "Give name.key, such as: " + String.join(", ", known) + ".");
    }
    return found.getFirst();
  }

  /** What to type into a frame of this origin: the key's value as it is now, or its code. */
  public String textFor(Key key, String origin) {
    requireAllowed(key.secret(), origin);
    String value;
    try {
      value = valueOf(key);
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The secret %s has no value, because %s.".formatted(key, e.getMessage()),
          "Have whoever runs the server correct that.");
    }
    Optional<String> code = totpOf(key, value).map(totp -> totp.codeAt(Instant.now()));
    synchronized (this) {
      code.ifPresent(digits -> codes.put(digits, Deadline.in(CODE_TIME)));
      retired.add(value);
      refresh();
    }
    return code.orElse(value);
  }

  /** Whether the key has a value that could be typed. */
  public boolean resolves(Key key) {
    try {
      return !valueOf(key).isEmpty();
    } catch (IOException _) {
      return false;
    }
  }

  /** Whether a value is kept in this file. */
  public boolean areKeptIn(Path file) {
    for (Secret secret : declarations.read().values()) {
      for (Source source : secret.keys().values()) {
        Path holder =
            switch (source) {
              case Source.File(_, Path path) -> path;
              case Source.Inline _ -> Path.of(secret.declarations().getLast().location());
              case Source.Variable _ -> null;
            };
        if (holder != null && isSame(holder, file)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void close() {
    registration.close();
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }

  private static void requireAllowed(Secret secret, String origin) {
    if (!secret.rejected().isEmpty()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The secret %s is disabled: its _allowed_urls holds %s."
              .formatted(secret.name(), Texts.quote(secret.rejected().getFirst())),
          "Each line must be a bare origin, such as https://shop.example.");
    }
    List<String> allowed = secret.allowedOrigins();
    if (allowed != null && !secret.allows(origin)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The secret %s may be typed %s, and this field is in a frame %s. Nothing was typed."
              .formatted(
                  secret.name(),
                  allowed.isEmpty() ? "nowhere" : "only at " + String.join(", ", allowed),
                  origin.equals("null") ? "with no origin" : "from " + origin),
          "Check that this is the site that you meant.");
    }
  }

  private String valueOf(Key key) throws IOException {
    String value = rawValueOf(key);
    if (value.isEmpty()) {
      throw new IOException("it is empty");
    }
    if (Totp.isMeant(key.name(), value) && Totp.parse(value).isEmpty()) {
      throw new IOException("it is neither a base32 TOTP key nor an otpauth://totp/ address");
    }
    return value;
  }

  private String rawValueOf(Key key) throws IOException {
    return switch (key.secret().keys().get(key.name())) {
      case Source.File(_, Path path) -> SecretFile.read(path);
      case Source.Inline(String value) -> value;
      case Source.Variable(String name) ->
          SecretFile.trim(
              Optional.ofNullable(environment.get(name))
                  .orElseThrow(() -> new IOException("the variable " + name + " is not set")));
      case null -> throw new IOException("it is not declared");
    };
  }

  private static Optional<Totp> totpOf(Key key, String value) {
    return Totp.isMeant(key.name(), value) ? Totp.parse(value) : Optional.empty();
  }

  private List<Edit> find(String text) {
    return redactor().find(text);
  }

  private synchronized Redactor redactor() {
    if (fresh.isOver()) {
      refresh();
    }
    return redactor;
  }

  private void refresh() {
    retired.addAll(current);
    current = new HashSet<>(values());
    retired.removeAll(current);
    while (retired.size() > MOST_RETIRED) {
      retired.removeFirst();
    }
    codes.values().removeIf(Deadline::isOver);
    Set<String> all = new HashSet<>(current);
    all.addAll(retired);
    all.addAll(codes.keySet());
    if (!all.equals(masked)) {
      masked = all;
      redactor = new Redactor(all);
    }
    fresh = Deadline.in(FRESHNESS);
  }

  private List<String> values() {
    List<String> values = new ArrayList<>();
    for (Secret secret : declarations.read().values()) {
      for (String name : secret.keys().keySet()) {
        var key = new Key(secret, name);
        try {
          String value = rawValueOf(key);
          values.add(value);
          totpOf(key, value).ifPresent(totp -> values.add(totp.seed()));
        } catch (IOException _) {
          // What cannot be read cannot be typed, and the catalogue says so.
        }
      }
    }
    return values;
  }
}
