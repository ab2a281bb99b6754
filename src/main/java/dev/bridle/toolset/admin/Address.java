package dev.bridle.toolset.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import io.javalin.http.Context;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One subject's workspace, as a path under {@code /admin/workspaces} names it. */
public record Address(String subject, String name) {
  private static final Pattern KEY =
      Pattern.compile("(?:((?:[0-9a-f]{2}){1,200})~)?([A-Za-z0-9][A-Za-z0-9._-]{0,63})");

  /** Reads the path parameter {@code key}. */
  public static Address of(Context http) {
    String key = http.pathParam("key");
    Matcher parts = KEY.matcher(key);
    if (!parts.matches()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Faults.quote(key) + " is not the key of a workspace.",
          "Use one from /admin/workspaces.");
    }
    return new Address(
        parts.group(1) == null
            ? Caller.OWNER
            : new String(HexFormat.of().parseHex(parts.group(1)), UTF_8),
        parts.group(2));
  }

  /**
   * The owner's workspaces go by their names. Others have their subject first, as in a file's link.
   */
  public String key() {
    return subject.equals(Caller.OWNER)
        ? name
        : HexFormat.of().formatHex(subject.getBytes(UTF_8)) + "~" + name;
  }

  /** Names it in the store. */
  String stored() {
    return subject + "/" + name;
  }
}
