package dev.bridle.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** A subject is a tenant, with one project. */
public final class Tenants {
  private Tenants() {}

  /** Starts the keys of all that is stored for it, and those of no other. */
  public static String prefix(String subject) {
    return URLEncoder.encode(subject, UTF_8) + "/";
  }

  /** Says whose a new record is. */
  public static ObjectNode claim(ObjectNode record, String subject) {
    return record.put("tenantId", subject).put("projectId", "default").put("createdBy", subject);
  }

  /** As records hold a time. */
  public static String stamp(Instant time) {
    return new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT).format(time);
  }
}
