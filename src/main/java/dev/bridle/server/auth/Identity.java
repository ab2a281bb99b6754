package dev.bridle.server.auth;

import dev.bridle.base.Caller;
import dev.bridle.base.Grant;

/**
 * Who sent a request.
 *
 * @param subject {@link Caller#OWNER}, or a source's prefix, a colon and a name within that source
 * @param local whether it is the command line on this machine, which may name a working directory
 *     and stop the server
 */
public record Identity(String subject, boolean local, Grant grant) {
  static final Identity OWNER = new Identity(Caller.OWNER, false, Grant.ALL);
  static final Identity COMMAND_LINE = new Identity(Caller.OWNER, true, Grant.ALL);

  /** Each source has a prefix of its own, without a colon, so that no two share a subject. */
  public static Identity from(String source, String name, Grant grant) {
    return new Identity(source + ":" + name, false, grant);
  }

  public boolean isOwner() {
    return subject.equals(Caller.OWNER);
  }
}
