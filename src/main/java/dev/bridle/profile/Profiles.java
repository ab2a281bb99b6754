package dev.bridle.profile;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Format;
import dev.bridle.store.Lease;
import dev.bridle.store.Store;
import dev.bridle.text.Texts;
import dev.bridle.workspace.options.Choices;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every tenant's profiles, in the store. A second record leads from each key to its profile. A
 * tenant's changes are made under one lease, which keeps keys unique among servers.
 */
public final class Profiles {
  private static final Format PROFILE = new Format("profile", 1);
  private static final Format KEY = new Format("profile-key", 1);
  private static final int MOST = 1000;
  private static final int LONGEST_KEY = 120;

  /** A key is a segment of a path, beside these. */
  private static final Set<String> RESERVED = Set.of("browsers", "sessions");

  private final Store store;
  private final Settings settings;

  public Profiles(Store store, Settings settings) {
    this.store = store;
    this.settings = settings;
  }

  /** The newest first. */
  public List<Profile> list(String subject, Deadline deadline) {
    return store.records().list(PROFILE, Tenants.prefix(subject), null, MOST, deadline).stream()
        .map(stored -> new Profile((ObjectNode) stored.value()))
        .sorted(
            Comparator.comparing(
                    (Profile profile) -> profile.fields().path("createdAt").asString(""))
                .reversed())
        .toList();
  }

  public Optional<Profile> find(String subject, String idOrKey, Deadline deadline) {
    if (!idOrKey.matches("[a-z0-9_-]{1," + LONGEST_KEY + "}")) {
      return Optional.empty();
    }
    if (idOrKey.contains("_")) {
      return read(subject, idOrKey, deadline);
    }
    return store
        .records()
        .get(KEY, Tenants.prefix(subject) + idOrKey, deadline)
        .flatMap(stored -> read(subject, stored.value().path("id").asString(""), deadline))
        .filter(profile -> profile.key().equals(idOrKey));
  }

  public Profile get(String subject, String idOrKey, Deadline deadline) {
    return find(subject, idOrKey, deadline)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "There is no profile " + Texts.quote(idOrKey) + ".",
                "GET /api/client/v1/browser/browsers lists them, and a POST there makes one."));
  }

  /** The fields must be of the right types, with a name among them. */
  public Profile create(String subject, ObjectNode fields, Deadline deadline) {
    try (Lease _ = lock(subject, deadline)) {
      if (list(subject, deadline).size() >= MOST) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED, "A tenant has " + MOST + " profiles at most.", "Delete one.");
      }
      String now = Tenants.stamp(Instant.now());
      ObjectNode record =
          Json.object()
              .put(
                  "id",
                  "brw_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
      record.setAll(fields);
      return write(
          subject,
          Tenants.claim(record, subject).put("createdAt", now).put("updatedAt", now),
          deadline);
    }
  }

  /** Each given field takes the place of the whole stored one, and null removes it. */
  public Profile update(String subject, String idOrKey, ObjectNode fields, Deadline deadline) {
    try (Lease _ = lock(subject, deadline)) {
      Profile before = get(subject, idOrKey, deadline);
      ObjectNode record = before.fields().deepCopy().setAll(fields);
      Profile after =
          write(
              subject,
              record.put("updatedBy", subject).put("updatedAt", Tenants.stamp(Instant.now())),
              deadline);
      if (!after.key().equals(before.key())) {
        store.records().delete(KEY, Tenants.prefix(subject) + before.key(), deadline);
      }
      return after;
    }
  }

  public void delete(String subject, String id, Deadline deadline) {
    try (Lease _ = lock(subject, deadline)) {
      Profile profile = get(subject, id, deadline);
      store.records().delete(PROFILE, Tenants.prefix(subject) + profile.id(), deadline);
      store.records().delete(KEY, Tenants.prefix(subject) + profile.key(), deadline);
    }
  }

  private Optional<Profile> read(String subject, String id, Deadline deadline) {
    return store
        .records()
        .get(PROFILE, Tenants.prefix(subject) + id, deadline)
        .map(stored -> new Profile((ObjectNode) stored.value()));
  }

  private Profile write(String subject, ObjectNode record, Deadline deadline) {
    var profile = new Profile(record.removeNulls());
    var _ = Choices.none(settings).with(profile.options());
    record
        .put("key", freeKey(subject, profile, deadline))
        .put("status", record.path("status").asString("active"));
    // The key first: one that leads nowhere counts as free.
    store
        .records()
        .put(
            KEY,
            Tenants.prefix(subject) + profile.key(),
            Json.object().put("id", profile.id()),
            null,
            deadline);
    store.records().put(PROFILE, Tenants.prefix(subject) + profile.id(), record, null, deadline);
    return profile;
  }

  private String freeKey(String subject, Profile profile, Deadline deadline) {
    String wanted =
        profile.fields().has("key")
            ? profile.key()
            : slug(profile.fields().path("name").asString(""));
    if (!wanted.matches("[a-z0-9]++(-[a-z0-9]++)*+")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "key cannot be " + Texts.quote(wanted) + ".",
          "Use lower-case letters and digits, with single dashes between words.");
    }
    for (int number = 1; ; number++) {
      String suffix = number == 1 ? "" : "-" + number;
      String key =
          wanted
                  .substring(0, Math.min(wanted.length(), LONGEST_KEY - suffix.length()))
                  .replaceFirst("-$", "")
              + suffix;
      if (!RESERVED.contains(key)
          && find(subject, key, deadline)
              .filter(holder -> !holder.id().equals(profile.id()))
              .isEmpty()) {
        return key;
      }
    }
  }

  private static String slug(String name) {
    String slug =
        Normalizer.normalize(name, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .replaceAll("\\p{M}", "")
            .replace('\u0131', 'i')
            .replace("ß", "ss")
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    return slug.isEmpty() ? "browser" : slug;
  }

  private Lease lock(String subject, Deadline deadline) {
    Lease lease =
        Lease.request(
            store.lines(),
            "profiles:" + Tenants.prefix(subject),
            settings.get(StoreKeys.LEASE),
            deadline);
    try {
      lease.await(deadline, "another change to the profiles");
      return lease;
    } catch (Failure e) {
      lease.close();
      throw e;
    }
  }
}
