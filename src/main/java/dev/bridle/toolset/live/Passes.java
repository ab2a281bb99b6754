package dev.bridle.toolset.live;

import dev.bridle.base.ErrorCode;
import dev.bridle.file.Links;
import dev.bridle.server.Refusal;
import dev.bridle.toolset.admin.Address;
import dev.bridle.workspace.Handoff;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Objects;

/**
 * Makes and checks the paths that admit a person to one workspace. Unlike a file's link, they are
 * signed on an open server too, and end on time.
 */
record Passes(Links links) {
  /** To watch. */
  String live(Address at) {
    return signed(livePath(at), links.clock().instant().plus(links.ttl()));
  }

  /** To watch and to act, for as long as this handoff is on. */
  String handoff(Address at, Handoff handoff) {
    return signed(handoffPath(at, handoff.id()), handoff.until());
  }

  void checkLive(Address at, Context http) {
    check(livePath(at), http);
  }

  void checkHandoff(Address at, String id, Context http) {
    check(handoffPath(at, id), http);
  }

  private static String livePath(Address at) {
    return "/live/" + at.key();
  }

  private static String handoffPath(Address at, String id) {
    return "/handoff/" + at.key() + "/" + id;
  }

  private String signed(String path, Instant end) {
    String exp = Long.toString(end.getEpochSecond());
    return path + "?exp=" + exp + "&sig=" + links.sign(path, exp);
  }

  private void check(String path, Context http) {
    String exp = Objects.requireNonNullElse(http.queryParam("exp"), "");
    String sig = Objects.requireNonNullElse(http.queryParam("sig"), "");
    if (!exp.matches("[0-9]{1,18}")
        || !MessageDigest.isEqual(bytes(sig), bytes(links.sign(path, exp)))) {
      throw new Refusal(
          403, ErrorCode.BLOCKED, "This link is not valid.", "Check that all of it was copied.");
    }
    if (Long.parseLong(exp) <= links.clock().instant().getEpochSecond()) {
      throw new Refusal(410, ErrorCode.BLOCKED, "This link has expired.", "Ask for a new one.");
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
