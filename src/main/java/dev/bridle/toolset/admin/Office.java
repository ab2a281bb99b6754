package dev.bridle.toolset.admin;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.flow.Library;
import dev.bridle.server.auth.ApiKey;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.workspace.Roster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * All that the admin routes work with.
 *
 * @param dialects the first that has opened a workspace speaks for it, so Bridle's own comes last
 */
public record Office(Engine engine, ApiKeys keys, List<Dialect> dialects) {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);

  /**
   * The workspace's own caller, with its key's grant. A workspace takes its network rules from its
   * first caller, so it must never be entered with a wider one.
   */
  public Caller caller(Address at) {
    Caller caller = Caller.remote(at.subject(), at.name());
    if (!ApiKeys.isKey(at.subject())) {
      return caller;
    }
    return keys.list().stream()
        .map(ApiKey::identity)
        .filter(identity -> identity.subject().equals(at.subject()))
        .findAny()
        .map(identity -> caller.with(identity.grant()))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "The key that this workspace belonged to has been removed.",
                "Its files, flows and timeline can still be read."));
  }

  Dialect dialect(Address at) {
    return dialects.stream()
        .filter(each -> each.hasOpened(at.stored(), soon()))
        .findFirst()
        .orElseThrow();
  }

  Roster roster() {
    return engine.workspaces().roster();
  }

  WorkspaceFiles files(Address at) {
    return engine.workspaces().cabinet().of(at.subject(), at.name());
  }

  /** The owner's {@code global} is the shared one, which only the console can write to. */
  Library library(Address at) {
    Path data = engine.settings().get(Keys.DATA_DIR);
    return at.equals(new Address(Caller.OWNER, Library.GLOBAL))
        ? Library.global(data)
        : Library.of(data, at.subject(), at.name());
  }

  static Deadline soon() {
    return Deadline.in(STORE_TIME);
  }
}
