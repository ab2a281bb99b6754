package dev.bridle.server;

import dev.bridle.base.Caller;
import java.util.Optional;

/** Holds something for each MCP session, on behalf of the subject that opened it. */
public interface SessionKeeper {
  /**
   * Begins a session whose id has just been made.
   *
   * @throws Refusal if there is no room for it
   */
  void open(String id, String subject);

  /** Who makes the session's calls; empty unless it is alive and this subject's. A use of it. */
  Optional<Caller> resume(String id, String subject);

  /** Destroys what the session held. False unless it was alive and this subject's. */
  boolean end(String id, String subject);
}
