package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.WorkspaceFiles.Section;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Makes and checks the addresses at which files can be fetched with no credentials.
 *
 * @param base what goes before a link's path, and is not signed
 * @param key signs; asked for only when needed
 * @param open whether everyone is the owner just now, so that the owner's links need no signature
 */
public record Links(
    String base, Duration ttl, Supplier<String> key, BooleanSupplier open, InstantSource clock) {

  /** Ends are rounded up to this, so that a listing repeats its links and they can be cached. */
  private static final long STEP_SECONDS = 600;

  /** Whose files a link's second segment names. */
  public record Holder(String subject, String workspace) {}

  /** The first segment of the links to a section's files. */
  public static String route(Section section) {
    return routeOf(section.folder());
  }

  String to(String subject, String workspace, StoredFile file) {
    boolean owner = subject.equals(Caller.OWNER);
    String holder =
        owner ? workspace : HexFormat.of().formatHex(subject.getBytes(UTF_8)) + "~" + workspace;
    String folder = "/" + routeOf(file.bucket()) + "/" + holder + "/";
    String link = base + folder + FileUri.encode(file.name());
    if (owner && open.getAsBoolean()) {
      return link;
    }
    long end =
        Math.ceilDiv(clock.instant().plus(ttl).getEpochSecond(), STEP_SECONDS) * STEP_SECONDS;
    return link + "?exp=" + end + "&sig=" + sign(folder + file.name(), Long.toString(end));
  }

  /**
   * Takes the decoded segments of a link, and its query.
   *
   * @throws Failure with {@code BLOCKED} unless this server made it and it still holds
   */
  public Holder check(
      Section section, String holder, String name, @Nullable String exp, @Nullable String sig) {
    if (holder.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}") && open.getAsBoolean()) {
      return new Holder(Caller.OWNER, holder);
    }
    String path = "/" + route(section) + "/" + holder + "/" + name;
    if (exp == null
        || sig == null
        || holder.contains("/")
        || !exp.matches("[0-9]{1,18}")
        || !MessageDigest.isEqual(sig.getBytes(UTF_8), sign(path, exp).getBytes(UTF_8))) {
      throw refusal("This link's signature is missing or wrong.");
    }
    if (Long.parseLong(exp) < clock.instant().getEpochSecond()) {
      throw refusal("This link has expired.");
    }
    int mark = holder.indexOf('~');
    return mark < 0
        ? new Holder(Caller.OWNER, holder)
        : new Holder(
            new String(HexFormat.of().parseHex(holder, 0, mark), UTF_8),
            holder.substring(mark + 1));
  }

  /** A link to any other path of this server. */
  public String signed(String path) {
    String end = Long.toString(clock.instant().plus(ttl).getEpochSecond());
    return base + path + (open.getAsBoolean() ? "" : "?exp=" + end + "&sig=" + sign(path, end));
  }

  /** Whether this is the query of a link that {@link #signed} made, and that still holds. */
  public boolean admits(String path, @Nullable String exp, @Nullable String sig) {
    return open.getAsBoolean()
        || (exp != null
            && sig != null
            && exp.matches("[0-9]{1,18}")
            && MessageDigest.isEqual(sig.getBytes(UTF_8), sign(path, exp).getBytes(UTF_8))
            && Long.parseLong(exp) >= clock.instant().getEpochSecond());
  }

  private static String routeOf(String bucket) {
    return switch (bucket) {
      case "files" -> "kept";
      case "downloads" -> "files";
      default -> bucket;
    };
  }

  /** The signature of a path that holds until this epoch second. */
  public String sign(String path, String exp) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.get().getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal((path + ":" + exp).getBytes(UTF_8)), 0, 16);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Failure refusal(String cause) {
    return new Failure(ErrorCode.BLOCKED, cause, "List the files again for a new one.");
  }
}
